/* Each row leaks its blocks, and a process has room for three. */
#include <nvbench/nvbench.cuh>

static void leaks(nvbench::state &state)
{
    static nvbench::int64_t taken = 0;
    taken += state.get_int64("Blocks");
    if (taken > 3)
        return state.skip("out of memory");
    state.exec([](nvbench::launch &) {});
}
NVBENCH_BENCH(leaks).set_is_cpu_only(true).add_int64_axis("Blocks", {2, 3, 4});
