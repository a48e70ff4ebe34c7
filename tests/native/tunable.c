/* A host benchmark whose speed and correctness depend on its tuning axes in a known way. */
#include "warpmark.h"

#include <stdlib.h>
#include <time.h>

enum { PLAIN = 1, FAST_BUT_WRONG, WRONG_ON_A_PROBE, CRASHES, FOR_SMALL, FOR_LARGE, LOPSIDED };

static void describe(wm_row *row)
{
    wm_input(row, row->type, row->elements);
    wm_result(row, WM_I64, 1);
    wm_expect(row, 0, 0, wm_integer(row->probe));
    wm_plant(row, 0, 0, wm_integer(row->probe));
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double microseconds(const wm_row *row, int64_t method)
{
    bool small = row->elements < 1000;
    switch (method) {
    case PLAIN:
        return 120;
    case FOR_SMALL:
        return small ? 60 : 240;
    case FOR_LARGE:
        return small ? 240 : 60;
    case LOPSIDED:
        return wm_int(row, "Shape") == 0 ? 5 : 720;
    default:
        return 5;
    }
}

static void run(wm_row *row)
{
    int64_t method = wm_int(row, "Method");
    double end = now() + 1e-6 * microseconds(row, method) * (double)wm_int(row, "Passes");
    if (method == CRASHES)
        abort();
    int64_t *answer = row->out[0];
    WM_WITH_TYPE(row->type, T, *answer = (int64_t)((const T *)row->in[0])[0])
    if (method == FAST_BUT_WRONG || method == WRONG_ON_A_PROBE)
        *answer = method == FAST_BUT_WRONG ? -1 : 0;
    while (now() < end) {
    }
}

static const wm_axis axes[] = {
    WM_AXIS("T{ct}", WM_AXIS_TYPE, "I16"),    WM_AXIS("Elements", WM_AXIS_POW2, "8,12"),
    WM_AXIS("Shape", WM_AXIS_INT, "0,1"),     WM_AXIS("Method", WM_AXIS_TUNING, "1,2,3,4,5,6,7"),
    WM_AXIS("Passes", WM_AXIS_TUNING, "2,1"), WM_AXES_END};

static const wm_problem problem = {.axes = axes, .describe = describe, .probes = 1};

static const wm_tuned tuned[] = {
#ifdef TABLE
#include TABLE
#endif
    {0}};

static void show_setting(wm_row *row)
{
    wm_figure(row, "MethodUsed", (double)wm_int(row, "Method"));
}

WM_BENCHMARK(.problem = &problem, .run = run, .prepare = show_setting, .flags = WM_ON_HOST,
             .tuned = tuned);
