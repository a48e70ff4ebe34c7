#include <nvbench/nvbench.cuh>

#include <cstdlib>
#include <stdexcept>

static void base(nvbench::state &state)
{
    const auto fault = state.get_string("Fault");
    if (fault == "throws")
        throw std::runtime_error("thrown on purpose");
    if (fault == "crashes")
        std::abort();
    if (fault == "axis")
        static_cast<void>(state.get_int64("Absent"));
    if (fault == "skips")
        return state.skip("not today");
    for (int calls = fault == "twice" ? 2 : fault != "never"; calls; calls--)
        state.exec([](nvbench::launch &) {});
}
NVBENCH_BENCH(base).set_is_cpu_only(true).add_string_axis("Fault",
                                                          {"throws", "crashes", "axis", "skips",
                                                           "twice", "never", "none"});
