#include "results/text/name_set.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 20 };

/* FNV-1a. */
static size_t hash(const char *text)
{
    uint64_t value = UINT64_C(14695981039346656037);
    for (; *text; text++)
        value = (value ^ (unsigned char)*text) * UINT64_C(1099511628211);
    return (size_t)(value ^ (value >> 32));
}

static size_t *slot_for(const struct name_set *set, const char *name)
{
    for (size_t place = hash(name);; place++) {
        size_t *slot = &set->slots[place & (set->slot_count - 1)];
        if (!*slot || !strcmp(set->names[*slot - 1], name))
            return slot;
    }
}

size_t name_set_add(struct arena *arena, struct name_set *set, const char *name)
{
    if (2 * set->count >= set->slot_count) {
        set->slot_count = set->slot_count ? 4 * set->slot_count : 8;
        set->slots = ARENA_NEW(arena, size_t, set->slot_count);
        for (size_t i = 0; i < set->count; i++)
            *slot_for(set, set->names[i]) = i + 1;
    }
    size_t *slot = slot_for(set, name);
    if (!*slot) {
        *ARENA_APPEND(arena, set->names, set->count) = name;
        *slot = set->count;
    }
    return *slot - 1;
}

size_t name_set_find(const struct name_set *set, const char *name)
{
    size_t slot = set->count ? *slot_for(set, name) : 0;
    return slot ? slot - 1 : NAME_ABSENT;
}

const char *name_set_list(struct arena *arena, const struct name_set *set)
{
    const char *list = set->count ? set->names[0] : "none";
    for (size_t i = 1; i < set->count; i++) {
        if (i == MOST_NAMES_LISTED)
            return arena_format(arena, "%s and %zu more", list, set->count - i);
        list = arena_format(arena, "%s, %s", list, set->names[i]);
    }
    return list;
}
