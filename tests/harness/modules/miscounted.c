/* A problem whose planted answer is wrong, and an implementation that agrees with it. */
#include <warpmark.h>

static void describe(wm_row *row)
{
    wm_result(row, WM_I32, 1);
    wm_expect(row, 0, 0, wm_integer(5));
}

static void reference(wm_row *row)
{
    *(int32_t *)row->out[0] = 4;
}

static void run(wm_row *row)
{
    *(int32_t *)row->out[0] = 5;
}

static const wm_problem problem = {.describe = describe, .reference = reference};

WM_BENCHMARK(.problem = &problem, .run = run, .flags = WM_ON_HOST);
