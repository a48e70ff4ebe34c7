#include "algorithms/find_if/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/needle.h"

static void describe(wm_row *row)
{
    uint64_t match = describe_haystack(row);
    plant_needle(row, later_hit(row, match));
    wm_expect(row, 0, 0, wm_integer(match));
}

static void reference(wm_row *row)
{
    *answer(row) = (int64_t)next_needle(row, 0);
}

const wm_problem find_if_problem = {
    .axes = needle_axes, .describe = describe, .reference = reference, .probes = SEARCH_PROBES};
