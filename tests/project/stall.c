/* A host benchmark that logs each row it starts, and stalls once in the row Row=7. */
#include <warpmark.h>

#include <stdio.h>
#include <unistd.h>

static const wm_axis axes[] = {WM_AXIS("Row", WM_AXIS_INT, "1:9"), WM_AXES_END};

static void describe(wm_row *row)
{
    wm_input(row, WM_I32, 1);
}

static void prepare(wm_row *row)
{
    FILE *log = fopen("started", "a");
    if (!log) {
        wm_fail(row, "cannot open the log");
        return;
    }
    fprintf(log, "%d\n", (int)wm_int(row, "Row"));
    fclose(log);
    if (wm_int(row, "Row") == 7 && rename("will-stall", "stalling") == 0)
        pause();
    if (wm_int(row, "Row") == 10)
        wm_fail(row, "row 10 always fails");
}

static void run(wm_row *row)
{
    (void)row;
}

static const wm_problem problem = {.axes = axes, .describe = describe};
WM_BENCHMARK(.problem = &problem, .run = run, .prepare = prepare, .flags = WM_ON_HOST);
