#include "algorithms/ceiling/problem.h"

#include <string.h>

#include "algorithms/common/answer.h"
#include "algorithms/common/arrays.h"

static void describe_read(wm_row *row)
{
    int64_t arrays = wm_int(row, "Arrays");
    if (arrays < 1 || arrays > 8) {
        wm_fail(row, "Arrays must be from 1 to 8");
        return;
    }
    wm_input(row, row->type, (uint64_t)arrays * row->elements);
    wm_result(row, WM_I64, 1);
    row->bytes_moved = bytes_to_read(row);
}

static void sum_bytes(wm_row *row)
{
    const uint8_t *bytes = row->in[0];
    uint64_t count = bytes_to_read(row);
    int64_t sum = 0;
    for (uint64_t i = 0; i < count; i++)
        sum += bytes[i];
    *answer(row) = sum;
}

static void copy_bytes(wm_row *row)
{
    if (row->elements > 0)
        memcpy(row->out[0], row->in[0], bytes_to_copy(row));
}

static const wm_axis read_axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS,
                                    WM_AXIS("Arrays", WM_AXIS_INT, "1,2"), WM_AXES_END};
static const wm_axis copy_axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem ceiling_read_problem = {.axes = read_axes,
                                         .describe = describe_read,
                                         .reference = sum_bytes,
                                         .device_reference = ceiling_read_on_device};

const wm_problem ceiling_copy_problem = {.axes = copy_axes,
                                         .describe = describe_array_to_array,
                                         .reference = copy_bytes,
                                         .device_reference = ceiling_copy_on_device};
