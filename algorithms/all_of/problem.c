#include "algorithms/all_of/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/needle.h"

static void describe(wm_row *row)
{
    uint64_t match = describe_haystack(row);
    wm_expect(row, 0, 0, wm_integer(match == row->elements));
}

static void reference(wm_row *row)
{
    *answer(row) = next_needle(row, 0) == row->elements;
}

const wm_problem all_of_problem = {
    .axes = needle_axes, .describe = describe, .reference = reference, .probes = SEARCH_PROBES};
