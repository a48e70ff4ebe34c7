#include "algorithms/mismatch/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/two_arrays.h"

static void describe(wm_row *row)
{
    uint64_t mismatch = describe_two_arrays(row, MATCH_POSITION);
    uint64_t later = later_hit(row, mismatch);
    plant_exact_mismatch(row, mismatch);
    if (later < row->elements)
        plant_mismatch(row, later);
    wm_expect(row, 0, 0, wm_integer(mismatch));
}

static void reference(wm_row *row)
{
    *answer(row) = (int64_t)common_prefix(row);
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, POSITION_AXIS(MATCH_POSITION),
                               WM_AXES_END};

const wm_problem mismatch_problem = {
    .axes = axes, .describe = describe, .reference = reference, .probes = SEARCH_PROBES};
