#include "compare/report/groups.h"

void groups_add(struct groups *groups, const char *key, const void *member, double weight)
{
    size_t number = name_set_add(groups->arena, &groups->keys, key);
    if (number >= groups->count)
        *ARENA_APPEND(groups->arena, groups->items, groups->count) = (struct group){.key = key};
    struct group *group = &groups->items[number];
    *ARENA_APPEND(groups->arena, group->members, group->count) = member;
    if (group->count == 1 || weight > group->weight) {
        group->heaviest = member;
        group->weight = weight;
    }
}

static size_t heaviest_but(const struct groups *groups, const bool *taken)
{
    size_t best = groups->count;
    for (size_t i = 0; i < groups->count; i++)
        if (!(taken && taken[i]) &&
            (best == groups->count || groups->items[i].weight > groups->items[best].weight))
            best = i;
    return best;
}

size_t groups_trim(struct groups *groups, size_t most)
{
    size_t count = groups->count;
    if (count <= most)
        return 0;
    bool *kept = ARENA_NEW(groups->arena, bool, count);
    for (size_t i = 0; i < most; i++)
        kept[heaviest_but(groups, kept)] = true;
    groups->count = 0;
    for (size_t i = 0; i < count; i++)
        if (kept[i])
            groups->items[groups->count++] = groups->items[i];
    return count - most;
}

const struct group *groups_heaviest(const struct groups *groups)
{
    return &groups->items[heaviest_but(groups, NULL)];
}
