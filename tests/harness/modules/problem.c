#include "problem.h"

static void describe(wm_row *row)
{
    wm_input(row, WM_I32, row->elements)->high = 3;
    wm_output(row, WM_I32, row->elements);
    wm_result(row, WM_I64, 1);
    if (row->probe && row->elements)
        wm_plant(row, 0, row->elements - 1, wm_integer(-1));
    if (has_fault(row, "skip"))
        wm_skip(row, "skipped on request");
    if (has_fault(row, "too_many_bytes"))
        row->bytes_moved = UINT64_C(1) << 50;
}

static void reference(wm_row *row)
{
    const int32_t *in = row->in[0];
    uint64_t least = 0;
    for (uint64_t i = 0; i < row->elements; i++)
        if (in[i] < in[least])
            least = i;
    memcpy(row->out[0], in, row->elements * sizeof *in);
    *(int64_t *)row->out[1] = (int64_t)least;
}

static const wm_axis axes[] = {WM_AXIS("Fault", WM_AXIS_STRING, "none"),
                               WM_AXIS("Elements", WM_AXIS_INT, "1001"), WM_AXES_END};

const wm_problem faulty_problem = {
    .axes = axes, .describe = describe, .reference = reference, .probes = 1};
