#include "algorithms/sort/problem.h"

#include "algorithms/common/arrays.h"

#include <stdlib.h>
#include <string.h>

WM_OPTIONAL void sort_on_device(wm_row *row);

/* The greatest key is put first and the least last, so both must cross the whole array. */
static void describe(wm_row *row)
{
    describe_array_to_array(row);
    if (row->elements > 0) {
        wm_plant(row, 0, 0, wm_highest(row->type));
        wm_plant(row, 0, row->elements - 1, wm_lowest(row->type));
    }
}

static int compare_keys(const void *left, const void *right, void *type)
{
    int order = 0;
    WM_WITH_TYPE(*(const wm_type *)type, T, {
        T a = *(const T *)left;
        T b = *(const T *)right;
        order = (a > b) - (a < b);
    })
    return order;
}

static void reference(wm_row *row)
{
    if (row->elements == 0)
        return;
    memcpy(row->out[0], row->in[0], row->elements * wm_size_of(row->type));
    qsort_r(row->out[0], row->elements, wm_size_of(row->type), compare_keys, &row->type);
}

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, WM_AXES_END};

const wm_problem sort_problem = {
    .axes = axes, .describe = describe, .reference = reference, .device_reference = sort_on_device};
