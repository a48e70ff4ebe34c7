#include "algorithms/count_if/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/needle.h"

static void describe(wm_row *row)
{
    uint64_t match = describe_haystack(row);
    int count = (match < row->elements) + plant_needle(row, later_hit(row, match));
    wm_expect(row, 0, 0, wm_integer(count));
    /* A count cannot exit early. */
    row->bytes_moved = row->elements * wm_size_of(row->type);
}

static void reference(wm_row *row)
{
    int64_t count = 0;
    for (uint64_t i = next_needle(row, 0); i < row->elements; i = next_needle(row, i + 1))
        count++;
    *answer(row) = count;
}

const wm_problem count_if_problem = {
    .axes = needle_axes, .describe = describe, .reference = reference, .probes = SEARCH_PROBES};
