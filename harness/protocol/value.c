#include "harness/protocol/value.h"

#include <inttypes.h>
#include <string.h>

struct element element_from_value(wm_type type, wm_value value)
{
    struct element element = {0};
    if (wm_is_float(type))
        wm_store(type, element.bytes, 0, value.real);
    else
        memcpy(element.bytes, &value.integer, wm_size_of(type));
    return element;
}

wm_value element_value(wm_type type, const struct element *element)
{
    WM_WITH_INTEGER(type, T, {
        T typed;
        memcpy(&typed, element->bytes, sizeof typed);
        return wm_integer(typed);
    })
    return (wm_value){.real = wm_load(type, element->bytes, 0)};
}

const char *element_text(struct arena *arena, wm_type type, const struct element *element)
{
    wm_value value = element_value(type, element);
    if (wm_is_float(type))
        return arena_format(arena, "%.*g", type == WM_F64 ? 17 : 9, value.real);
    if (value.integer == (int64_t)value.integer)
        return arena_format(arena, "%" PRId64, (int64_t)value.integer);
    if (wm_is_unsigned(type))
        return arena_format(arena, "%" PRIu64, (uint64_t)value.integer);
    wm_u128 bits = (wm_u128)value.integer;
    return arena_format(arena, "0x%016" PRIx64 "%016" PRIx64, (uint64_t)(bits >> 64),
                        (uint64_t)bits);
}

static const char *const type_names[] = {"I8",  "I16", "I32",  "I64",     "I128",
                                         "F32", "F64", "U8",   "U16",     "U32",
                                         "U64", "F16", "BF16", "F8_E4M3", "F8_E5M2"};
_Static_assert(COUNT_OF(type_names) == WM_F8_E5M2 + 1, "a name for each type, in their order");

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
