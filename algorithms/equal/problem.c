#include "algorithms/equal/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/two_arrays.h"

static void describe(wm_row *row)
{
    uint64_t mismatch = describe_two_arrays(row, PREFIX_RATIO);
    plant_exact_mismatch(row, mismatch);
    wm_expect(row, 0, 0, wm_integer(mismatch == row->elements));
}

static void reference(wm_row *row)
{
    *answer(row) = common_prefix(row) == row->elements;
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, POSITION_AXIS(PREFIX_RATIO),
                               WM_AXES_END};

const wm_problem equal_problem = {
    .axes = axes, .describe = describe, .reference = reference, .probes = SEARCH_PROBES};
