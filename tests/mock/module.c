/* A benchmark for the mock GPU. Built with CHANGED, it changes in the way that Cause names. */
#include "tests/mock/mock.h"

#include <string.h>
#include <warpmark.h>

static void run(wm_row *row)
{
    const struct mock_stream *stream = (const void *)row->stream;
    const char *cause = CHANGED ? wm_string(row, "Cause") : "none";
    struct work_item kernel = {.name = "void lib::_V_300001_SM_900::halve<int>(int*)",
                               .seconds = 10e-6,
                               .grid = {64, 1, 1},
                               .block = {256, 1, 1},
                               .registers = 16};
    struct work_item wait = {.kind = WORK_WAIT, .name = "synchronisation", .seconds = 50e-6};
    if (!strcmp(cause, "registers")) {
        kernel.registers = 128;
        kernel.seconds = 11e-6;
    }
    if (!strcmp(cause, "join")) {
        kernel.seconds = 100e-6;
        stream->launch_unjoined(kernel);
        return;
    }
    stream->launch(kernel);
    stream->launch(wait);
    if (!strcmp(cause, "wait"))
        stream->launch(wait);
}

static void describe(wm_row *row)
{
    (void)row;
}

static const wm_axis axes[] = {WM_AXIS("Cause", WM_AXIS_STRING, "none,registers,wait"),
                               WM_AXES_END};
static const wm_problem problem = {.axes = axes, .describe = describe};
WM_BENCHMARK(.problem = &problem, .run = run);
