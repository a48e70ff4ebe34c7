/* What saxpy computes. The GPU and the host benchmark share it, and so their rows and inputs. */
#include <warpmark.h>

static const wm_axis axes[] = {WM_AXIS("T{ct}", WM_AXIS_TYPE, "F32,F64"),
                               WM_AXIS("Elements", WM_AXIS_POW2, "16:24:4"), WM_AXES_END};

static void describe(wm_row *row)
{
    wm_input(row, row->type, row->elements);
    wm_input(row, row->type, row->elements);
    /* Doubling is exact, so the bits match with or without a fused multiply-add. */
    wm_output(row, row->type, row->elements);
}

static void reference(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, {
        const T *x = (const T *)row->in[0];
        const T *y = (const T *)row->in[1];
        for (uint64_t i = 0; i < row->elements; i++)
            ((T *)row->out[0])[i] = 2 * x[i] + y[i];
    })
}

static const wm_problem problem = {.axes = axes, .describe = describe, .reference = reference};
