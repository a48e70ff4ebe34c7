// In the style of a data-frame library: a main with an option of its own, and work in a library.
#include <algorithm>
#include <string>
#include <vector>

static std::string pool;

static void take_own_options(std::vector<std::string> &args)
{
    const auto option = std::find(args.begin(), args.end(), "--pool");
    if (option != args.end() && option + 1 != args.end()) {
        pool = option[1];
        args.erase(option, option + 2);
    }
}

#define NVBENCH_MAIN_CUSTOM_ARGS_HANDLER(args) take_own_options(args)
#include <nvbench/nvbench.cuh>

int add_up(int count);

static void sum(nvbench::state &state)
{
    const auto rows = state.get_int64("num_rows");
    int result = 0;
    state.add_element_count(rows);
#ifdef WARPMARK_NVBENCH
    state.add_output(&result, 1);
#endif
    state.exec([&](nvbench::launch &) { result = add_up(static_cast<int>(rows)); });
    auto &summary = state.add_summary("pool");
    summary.set_string("name", "Pool");
    summary.set_string("value", pool + state.get_string_or_default("suffix", "!"));
}
NVBENCH_BENCH(sum)
    .set_name("sum_rows")
    .set_is_cpu_only(true)
    .add_int64_axis("num_rows", {20000, 40000});

NVBENCH_MAIN
