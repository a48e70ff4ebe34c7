#include "algorithms/equal_epsilon/problem.h"

#include "algorithms/common/answer.h"
#include "algorithms/common/two_arrays.h"

/* Plants a pair that is not close. Depending on the probe, it is two NaNs, two values that differ
 * only in sign, or two that are just over the epsilon apart. */
static void plant_far_pair(wm_row *row, uint64_t index)
{
    wm_value high = step_towards_zero(row->type, real_value(1.5));
    wm_value low = step_towards_zero(row->type, real_value(high.real - EQUAL_EPSILON));
    if (row->probe == HIT_SEEDED)
        plant_pair(row, index, real_value(NAN), real_value(NAN));
    else if (row->probe == HIT_FIRST)
        plant_pair(row, index, high, real_value(-high.real));
    else
        plant_pair(row, index, low, high);
}

static void describe(wm_row *row)
{
    if (!wm_is_float(row->type)) {
        wm_skip(row, "only float types have an epsilon");
        return;
    }
    uint64_t mismatch = describe_two_arrays(row, PREFIX_RATIO);
    if (mismatch > 0)
        plant_pair(row, seeded_below(row, 1, mismatch), real_value(EQUAL_EPSILON / 2),
                   real_value(-EQUAL_EPSILON / 2));
    if (mismatch < row->elements)
        plant_far_pair(row, mismatch);
    wm_expect(row, 0, 0, wm_integer(mismatch == row->elements));
}

static double distance(const wm_row *row, uint64_t i)
{
    if (row->type == WM_F32)
        return fabsf(((const float *)row->in[0])[i] - ((const float *)row->in[1])[i]);
    return fabs(((const double *)row->in[0])[i] - ((const double *)row->in[1])[i]);
}

static void reference(wm_row *row)
{
    uint64_t i = 0;
    while (i < row->elements && distance(row, i) <= EQUAL_EPSILON)
        i++;
    *answer(row) = i == row->elements;
}

static const wm_axis axes[] = {WM_AXIS("T{ct}", WM_AXIS_TYPE, "F32,F64"), WM_ELEMENTS_AXIS,
                               POSITION_AXIS(PREFIX_RATIO), WM_AXES_END};

const wm_problem equal_epsilon_problem = {
    .axes = axes, .describe = describe, .reference = reference, .probes = SEARCH_PROBES};
