#include "harness/protocol/value.h"

#include <inttypes.h>
#include <string.h>

struct element element_from_value(wm_type type, wm_value value)
{
    struct element element = {0};
    WM_WITH_TYPE(type, T, {
        T typed = wm_is_float(type) ? (T)value.real : (T)value.integer;
        memcpy(element.bytes, &typed, sizeof typed);
    })
    return element;
}

wm_value element_value(wm_type type, const struct element *element)
{
    wm_value value = {0};
    WM_WITH_TYPE(type, T, {
        T typed;
        memcpy(&typed, element->bytes, sizeof typed);
        value = wm_is_float(type) ? (wm_value){.real = (double)typed} : wm_integer((wm_i128)typed);
    })
    return value;
}

const char *element_text(struct arena *arena, wm_type type, const struct element *element)
{
    wm_value value = element_value(type, element);
    if (wm_is_float(type))
        return arena_format(arena, "%.*g", type == WM_F32 ? 9 : 17, value.real);
    if (value.integer == (int64_t)value.integer)
        return arena_format(arena, "%" PRId64, (int64_t)value.integer);
    wm_u128 bits = (wm_u128)value.integer;
    return arena_format(arena, "0x%016" PRIx64 "%016" PRIx64, (uint64_t)(bits >> 64),
                        (uint64_t)bits);
}

static const char *const type_names[] = {
    [WM_I8] = "I8",     [WM_I16] = "I16", [WM_I32] = "I32", [WM_I64] = "I64",
    [WM_I128] = "I128", [WM_F32] = "F32", [WM_F64] = "F64"};

const char *type_name(wm_type type)
{
    return type_names[type];
}

bool type_from_name(const char *name, wm_type *type)
{
    for (size_t i = 0; i < COUNT_OF(type_names); i++) {
        if (!strcmp(name, type_names[i])) {
            *type = (wm_type)i;
            return true;
        }
    }
    return false;
}
