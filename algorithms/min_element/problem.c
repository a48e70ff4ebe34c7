#include "algorithms/min_element/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/extrema.h"

static void describe(wm_row *row)
{
    wm_result(row, WM_I64, 1);
    wm_expect(row, 0, 0, wm_integer(describe_extrema(row).minimum));
}

static void reference(wm_row *row)
{
    *answer(row) = (int64_t)find_extrema(row).minimum;
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem min_element_problem = {
    .axes = axes, .describe = describe, .reference = reference, .probes = EXTREMA_PROBES};
