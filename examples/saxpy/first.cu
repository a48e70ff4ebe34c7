#include "saxpy.cuh"

#include <warpmark.hpp>

static const wm_axis axes[] = {WM_ELEMENTS_AXIS, WM_AXES_END};

static void describe(wm_row *row)
{
    wm_input(row, WM_F32, row->elements);
    wm_input(row, WM_F32, row->elements);
    wm_output(row, WM_F32, row->elements);
}

static void run(wm_row *row)
{
    saxpy(2.0f, wm::in<float>(row, 0), wm::in<float>(row, 1), wm::out<float>(row, 0), row->elements,
          row->stream);
}

static const wm_problem problem = {.axes = axes, .describe = describe};
WM_BENCHMARK(.problem = &problem, .run = run);
