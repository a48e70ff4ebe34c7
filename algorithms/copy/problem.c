#include "algorithms/copy/problem.h"

#include "algorithms/common/arrays.h"
#include "algorithms/common/plants.h"
#include "algorithms/common/value.h"

#include <string.h>

WM_OPTIONAL void copy_on_device(wm_row *row);
WM_OPTIONAL void copy_if_on_device(wm_row *row);

static void copy_reference(wm_row *row)
{
    if (row->elements > 0)
        memcpy(row->out[0], row->in[0], row->elements * wm_size_of(row->type));
}

static const wm_axis copy_axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem copy_problem = {.axes = copy_axes,
                                 .describe = describe_array_to_array,
                                 .reference = copy_reference,
                                 .device_reference = copy_on_device};

/* The first and the last element pass the test, so that losing either is noticed. An element equal
 * to the threshold must not pass. */
static void plant_edge_cases(wm_row *row)
{
    wm_plant(row, 0, 0, wm_lowest(row->type));
    wm_plant(row, 0, row->elements - 1, wm_lowest(row->type));
    if (row->elements > 2)
        wm_plant(row, 0, 1 + seeded_below(row, 0, row->elements - 2), copy_if_threshold(row));
}

static void describe_copy_if(wm_row *row)
{
    double selectivity = wm_float(row, "Selectivity");
    if (!(selectivity >= 0 && selectivity <= 1)) {
        wm_fail(row, "Selectivity is the share of elements kept, from 0 to 1");
        return;
    }
    wm_input(row, row->type, row->elements);
    wm_output(row, row->type, row->elements)->counted_by = 1;
    wm_result(row, WM_I64, 1);
    uint64_t kept = (uint64_t)(selectivity * (double)row->elements);
    row->bytes_moved = (row->elements + kept) * wm_size_of(row->type);
    if (row->elements > 0)
        plant_edge_cases(row);
}

static void copy_if_reference(wm_row *row)
{
    int64_t count = 0;
    WM_WITH_TYPE(row->type, T, {
        const T *values = row->in[0];
        T threshold = VALUE_AS(T, row->type, copy_if_threshold(row));
        for (uint64_t i = 0; i < row->elements; i++)
            if (values[i] < threshold)
                ((T *)row->out[0])[count++] = values[i];
    })
    *(int64_t *)row->out[1] = count;
}

static const wm_axis copy_if_axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS,
                                       WM_AXIS("Selectivity", WM_AXIS_FLOAT, "0.1,0.5,0.9"),
                                       WM_AXES_END};

const wm_problem copy_if_problem = {.axes = copy_if_axes,
                                    .describe = describe_copy_if,
                                    .reference = copy_if_reference,
                                    .device_reference = copy_if_on_device};
