#include "algorithms/reduce/problem.h"

#include "algorithms/common/sums.h"

#include <string.h>

WM_OPTIONAL void reduce_on_device(wm_row *row);

static void describe(wm_row *row)
{
    describe_terms(row, wm_result(row, row->type, 1));
}

static void reference(wm_row *row)
{
    memset(row->out[0], 0, wm_size_of(row->type));
    add_up(row, row->out[0], 0);
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem reduce_problem = {.axes = axes,
                                   .describe = describe,
                                   .reference = reference,
                                   .device_reference = reduce_on_device};
