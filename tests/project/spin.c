/* A host benchmark that takes ROUNDS passes, and so can be made slower at will. */
#include <warpmark.h>

#ifndef ROUNDS
#define ROUNDS 1
#endif

static const wm_axis axes[] = {WM_AXIS("Elements", WM_AXIS_POW2, "14,15"), WM_AXES_END};

static void describe(wm_row *row)
{
    wm_input(row, WM_I32, row->elements);
}

static void run(wm_row *row)
{
    const volatile int32_t *values = row->in[0];
    for (int round = 0; round < ROUNDS; round++)
        for (uint64_t i = 0; i < row->elements; i++)
            (void)values[i];
}

static const wm_problem problem = {.axes = axes, .describe = describe};
WM_BENCHMARK(.problem = &problem, .run = run, .flags = WM_ON_HOST);
