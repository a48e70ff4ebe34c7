#include "harness/measure/value.h"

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

bool type_from_name(const char *name, wm_type *type)
{
    static const char *const names[] = {"I8", "I16", "I32", "I64", "I128", "F32", "F64"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!strcmp(name, names[i])) {
            *type = (wm_type)i;
            return true;
        }
    }
    return false;
}
