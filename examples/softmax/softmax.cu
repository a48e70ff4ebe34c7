// Both kernels as benchmarks of one module, checked against a reference in float.
#include "kernels.cuh"

#include <warpmark.hpp>

#include <cmath>

static const wm_axis axes[] = {WM_AXIS("Lines", WM_AXIS_POW2, "10,13"),
                               WM_AXIS("Width", WM_AXIS_INT, "128,1000"), WM_AXES_END};

static void describe(wm_row *row)
{
    row->elements = wm_int(row, "Lines") * wm_int(row, "Width");
    row->operations = 5 * row->elements;
    wm_normal(wm_input(row, WM_BF16, row->elements), 0, 2);
    wm_output(row, WM_BF16, row->elements)->ulp_tolerance = 1;
}

static void reference(wm_row *row)
{
    const uint64_t width = wm_int(row, "Width");
    const auto input = [row](uint64_t i) { return (float)wm_load(WM_BF16, row->in[0], i); };
    for (uint64_t first = 0; first < row->elements; first += width) {
        float peak = -INFINITY, sum = 0;
        for (uint64_t i = first; i < first + width; i++)
            peak = std::fmax(peak, input(i));
        for (uint64_t i = first; i < first + width; i++)
            sum += std::exp(input(i) - peak);
        for (uint64_t i = first; i < first + width; i++)
            wm_store(WM_BF16, row->out[0], i, std::exp(input(i) - peak) / sum);
    }
}

template <void (*Kernel)(const bf16 *, bf16 *, int)> void run(wm_row *row)
{
    Kernel<<<wm_int(row, "Lines"), 32, 0, row->stream>>>(
        wm::in<bf16>(row, 0), wm::out<bf16>(row, 0), wm_int(row, "Width"));
}

static const wm_problem problem = {.axes = axes, .describe = describe, .reference = reference};

WM_BENCHMARKS(WM_NAMED("three_passes", .problem = &problem, .run = run<three_passes>,
                       .warmup_calls = 5),
              WM_NAMED("two_passes", .problem = &problem, .run = run<two_passes>,
                       .warmup_calls = 5));
