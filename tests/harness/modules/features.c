/* Uses the parts of the ABI that the faulty module does not. It adds one to each element of an
 * output that starts as the input, then keeps the even ones in a second, counted output. */
#include <warpmark.h>

#include <string.h>

static bool is_case(const wm_row *row, const char *name)
{
    return strcmp(wm_string(row, "Case"), name) == 0;
}

static void describe(wm_row *row)
{
    wm_input(row, WM_I32, row->elements);
    wm_output(row, WM_I32, row->elements)->starts_as = 0;
    wm_output(row, WM_I32, row->elements)->counted_by = is_case(row, "bad_counter") ? 0 : 2;
    wm_result(row, WM_I64, 1);
    if (is_case(row, "bad_plant"))
        wm_plant(row, 0, row->elements, wm_integer(0));
    if (is_case(row, "partial_answer"))
        wm_expect(row, 2, 0, wm_integer(0));
    if (is_case(row, "bad_axis"))
        wm_int(row, "Absent");
}

static void make_inputs(wm_row *row)
{
    for (uint64_t i = 0; i < row->elements; i++)
        ((int32_t *)row->out[0])[i] = (int32_t)i;
}

static void reference(wm_row *row)
{
    int32_t *values = row->out[0];
    int64_t kept = 0;
    for (uint64_t i = 0; i < row->elements; i++)
        if (++values[i] % 2 == 0)
            ((int32_t *)row->out[1])[kept++] = values[i];
    *(int64_t *)row->out[2] = kept;
}

static void run(wm_row *row)
{
    wm_give_back(row, wm_borrow(row, 1000));
    reference(row);
    if (is_case(row, "past_the_count"))
        ((int32_t *)row->out[1])[row->elements - 1] = 0;
    if (is_case(row, "changes_input"))
        ((int32_t *)row->in[0])[0] = 0x7fff;
    wm_figure(row, "Block", (double)wm_int(row, "Block"));
    wm_figure(row, "Address", (double)((uintptr_t)row->out[0] % 256));
}

static const wm_axis axes[] = {
    WM_AXIS("Case", WM_AXIS_STRING, "plain"),
    WM_AXIS("Elements", WM_AXIS_POW2, "4,6"),
    WM_AXIS_WITH("Elements", "Label", WM_AXIS_STRING, "small,large"),
    WM_AXIS("Block", WM_AXIS_TUNING, "32,64,128"),
    WM_AXES_END,
};

static const wm_tuned tuned[] = {{WM_HOST_SM, WM_I32, 16, {128}}, {0}};

#ifdef UNCHECKED
static const wm_problem problem = {.axes = axes, .describe = describe, .make_inputs = make_inputs};
#else
static const wm_problem problem = {
    .axes = axes, .describe = describe, .reference = reference, .make_inputs = make_inputs};
#endif

WM_BENCHMARK(.problem = &problem, .run = run, .flags = WM_ON_HOST, .tuned = tuned);
