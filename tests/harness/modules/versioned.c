/* Reports the version of the code that it finds itself linked with. */
#include <warpmark.h>

int linked_version(void);

static void describe(wm_row *row)
{
    wm_input(row, WM_I8, 1);
}

static void run(wm_row *row)
{
    wm_figure(row, "Version", linked_version());
}

static const wm_problem problem = {.describe = describe};

WM_BENCHMARK(.problem = &problem, .run = run, .flags = WM_ON_HOST);
