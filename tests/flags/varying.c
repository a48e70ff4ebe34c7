/* A benchmark for the mock GPU, whose calls take 16 different times in turn. */
#include "tests/mock/mock.h"

#include <warpmark.h>

static void run(wm_row *row)
{
    static unsigned calls;
    const struct mock_stream *stream = (const void *)row->stream;
    const double seconds = 100e-6 + calls++ % 16 * 100e-9;
    stream->launch((struct work_item){.name = "kernel", .seconds = seconds});
}

static void describe(wm_row *row)
{
    (void)row;
}

static const wm_axis axes[] = {WM_AXIS("Row", WM_AXIS_INT, "1"), WM_AXES_END};
static const wm_problem problem = {.axes = axes, .describe = describe};
WM_BENCHMARK(.problem = &problem, .run = run);
