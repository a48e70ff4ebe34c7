#include "algorithms/minmax_element/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/extrema.h"

static void describe(wm_row *row)
{
    struct extrema at = describe_extrema(row);
    wm_result(row, WM_I64, 2);
    wm_expect(row, 0, 0, wm_integer(at.minimum));
    wm_expect(row, 0, 1, wm_integer(at.maximum));
}

static void reference(wm_row *row)
{
    struct extrema at = find_extrema(row);
    answer(row)[0] = (int64_t)at.minimum;
    answer(row)[1] = (int64_t)at.maximum;
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem minmax_element_problem = {
    .axes = axes, .describe = describe, .reference = reference, .probes = EXTREMA_PROBES};
