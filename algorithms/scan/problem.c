#include "algorithms/scan/problem.h"

#include "algorithms/common/sums.h"

WM_OPTIONAL void scan_on_device(wm_row *row);

static void describe(wm_row *row)
{
    describe_terms(row, wm_output(row, row->type, row->elements));
}

static void reference(wm_row *row)
{
    add_up(row, row->out[0], 1);
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem scan_problem = {
    .axes = axes, .describe = describe, .reference = reference, .device_reference = scan_on_device};
