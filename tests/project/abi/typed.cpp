// A module as written against release 0.1's C++ header. Never edit it.
#include <warpmark.hpp>

#include <stdexcept>

static const wm_axis axes[] = {WM_TYPE_AXIS, WM_AXIS("Throw", WM_AXIS_INT, "0"), WM_AXES_END};

static void describe(wm_row *row)
{
    wm_input(row, row->type, 1);
    wm_output(row, row->type, 1);
    wm_plant(row, 0, 0, wm_integer(20));
    wm_expect(row, 0, 0, wm_integer(40));
}

static void prepare(wm_row *row)
{
    if (wm_int(row, "Throw") == 1)
        throw std::runtime_error("thrown in prepare");
}

template <class T> void run(wm_row *row)
{
    if (wm_int(row, "Throw") == 2)
        throw std::runtime_error("thrown in run");
    *wm::out<T>(row, 0) = static_cast<T>(*wm::in<T>(row, 0) * 2);
}

static const wm_problem problem = {.axes = axes, .describe = describe};
// NOLINTNEXTLINE(cert-err58-cpp): the lambdas are converted at compile time
WM_BENCHMARK(.problem = &problem, .run = WM_TYPED_FOR(run, int8_t, double),
             .prepare = WM_GUARDED(prepare), .flags = WM_ON_HOST);
