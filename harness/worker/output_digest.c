#include "harness/worker/output_digest.h"

void digest_output(struct arena *arena, const struct device *device, const char *memory,
                   struct match_rule rule, struct digests *digests)
{
    const size_t size = wm_size_of(rule.type);
    struct output_digest *digest = ARENA_APPEND(arena, digests->items, digests->count);
    *digest = (struct output_digest){rule, device->checksum(memory, rule.count * size), NULL, 0};
    if (!has_tolerance(&rule))
        return;
    const bool whole = rule.count <= DIGEST_RUNS * DIGEST_RUN_ELEMENTS;
    const size_t runs = whole ? 1 : DIGEST_RUNS;
    const size_t length = whole ? rule.count : DIGEST_RUN_ELEMENTS;
    digest->excerpt_bytes = runs * length * size;
    digest->excerpt = arena_array(arena, digest->excerpt_bytes, 1);
    for (size_t run = 0; run < runs; run++)
        device->copy(digest->excerpt + run * length * size,
                     memory + run * (rule.count - length) / (DIGEST_RUNS - 1) * size,
                     length * size);
    device->wait_for_stream();
}
