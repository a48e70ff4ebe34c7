/* A module as written against release 0.1. Never edit it: later releases must build and run it. */
#include <warpmark.h>

#include <string.h>

static const wm_axis axes[] = {WM_TYPE_AXIS,
                               WM_ELEMENTS_AXIS,
                               WM_AXIS("Shift", WM_AXIS_INT, "1,2"),
                               WM_AXIS_WITH("Shift", "Weight", WM_AXIS_FLOAT, "0.5,1.5"),
                               WM_AXIS("Mode", WM_AXIS_STRING, "plain,absent"),
                               WM_AXES_END};
static const wm_axis tuning[] = {WM_AXIS("Step", WM_AXIS_TUNING, "1,2"), WM_AXES_END};
static const wm_tuned tuned[] = {{WM_HOST_SM, WM_I8, UINT64_MAX, {2}}, {0}};

static void describe(wm_row *row)
{
    if (!strcmp(wm_string(row, "Mode"), "absent"))
        wm_skip(row, "no such mode");
    wm_buffer *input = wm_input(row, row->type, row->elements);
    input->low = 1;
    input->high = 100;
    wm_output(row, row->type, row->elements)->absolute_tolerance = 0.25;
    wm_result(row, WM_I64, 1);
    if (row->probe && row->elements)
        wm_plant(row, 0, 0, wm_element(row, 0, row->elements - 1));
    row->bytes_moved = 2 * row->elements * wm_size_of(row->type);
}

static void shift(wm_row *row)
{
    int64_t amount = wm_int(row, "Shift");
    WM_WITH_TYPE(row->type, T, {
        for (uint64_t i = 0; i < row->elements; i++)
            ((T *)row->out[0])[i] = (T)(((const T *)row->in[0])[i] + (T)amount);
    })
    *(int64_t *)row->out[1] = amount;
}

static void prepare(wm_row *row)
{
    wm_scratch(row, 64);
    row->user = wm_borrow(row, 64);
    wm_figure(row, "Weighted", wm_float(row, "Weight") * (double)wm_int(row, "Step"));
    if (wm_lowest(WM_I8).integer != wm_integer(-128).integer || !wm_is_float(WM_F32))
        wm_fail(row, "the helpers have changed");
}

static void finish(wm_row *row)
{
    wm_give_back(row, row->user);
}

static const wm_problem problem = {
    .axes = axes, .describe = describe, .reference = shift, .probes = 1};

WM_BENCHMARK(.problem = &problem, .run = shift, .prepare = prepare, .finish = finish,
             .flags = WM_ON_HOST, .axes = tuning, .tuned = tuned);
