#include "harness/protocol/digest.h"

bool digests_are_comparable(struct digests one, struct digests other)
{
    bool same = one.count && one.count == other.count;
    for (size_t i = 0; same && i < one.count; i++)
        same = one.items[i].rule.type == other.items[i].rule.type &&
               one.items[i].rule.count == other.items[i].rule.count;
    return same;
}

static bool agree(const struct output_digest *actual, const struct output_digest *expected)
{
    if (actual->checksum == expected->checksum)
        return true;
    bool close = expected->excerpt_bytes && actual->excerpt_bytes == expected->excerpt_bytes;
    for (size_t i = 0; close && i < expected->excerpt_bytes / wm_size_of(expected->rule.type); i++)
        close = elements_match(actual->excerpt, expected->excerpt, &expected->rule, i);
    return close;
}

int digests_find_difference(struct digests actual, struct digests expected)
{
    for (size_t i = 0; i < actual.count; i++)
        if (!agree(&actual.items[i], &expected.items[i]))
            return (int)i;
    return -1;
}
