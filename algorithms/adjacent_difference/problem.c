#include "algorithms/adjacent_difference/problem.h"

#include "algorithms/common/arrays.h"

WM_OPTIONAL void adjacent_difference_on_device(wm_row *row);
WM_OPTIONAL void weighted_difference_on_device(wm_row *row);

/* Signed overflow wraps here, since modules are compiled with -fwrapv. */
static void subtract_previous(wm_row *row, int weight)
{
    WM_WITH_TYPE(row->type, T, {
        const T *values = row->in[0];
        T *differences = row->out[0];
        for (uint64_t i = 0; i < row->elements; i++)
            differences[i] = i == 0 ? values[0] : (T)(values[i] - (T)weight * values[i - 1]);
    })
}

static void plain_reference(wm_row *row)
{
    subtract_previous(row, 1);
}

static void weighted_reference(wm_row *row)
{
    subtract_previous(row, 2);
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem adjacent_difference_problem = {.axes = axes,
                                                .describe = describe_array_to_array,
                                                .reference = plain_reference,
                                                .device_reference = adjacent_difference_on_device};

const wm_problem weighted_difference_problem = {.axes = axes,
                                                .describe = describe_array_to_array,
                                                .reference = weighted_reference,
                                                .device_reference = weighted_difference_on_device};
