// Benchmarks that read back what the harness measured, and what the command line said.
#include <nvbench/nvbench.cuh>

#include <cmath>

static void show(nvbench::state &state, const std::string &name,
                 nvbench::named_values::value_type value)
{
    auto &summary = state.add_summary(name);
    summary.set_string("name", name);
    summary.set_value("value", std::move(value));
}

// Throws unless the tag and the name both give the same finite number.
static double read(const nvbench::state &state, const std::string &tag, const std::string &name)
{
    const double value = state.get_summary(tag).get_float64("value");
    if (!std::isfinite(value) || value != state.get_summary(name).get_float64("value"))
        throw std::runtime_error(tag + " is not " + name);
    return value;
}

static void read_times(nvbench::state &state, const std::string &prefix, const std::string &name)
{
    read(state, prefix + "mean", name);
    const double q1 = read(state, prefix + "q1", "Q1 " + name);
    const double q3 = read(state, prefix + "q3", "Q3 " + name);
    if (read(state, prefix + "min", "Min " + name) > q1 ||
        read(state, prefix + "max", "Max " + name) < q3 ||
        state.get_summary(prefix + "iqr/absolute").get_float64("value") != q3 - q1)
        throw std::runtime_error("the quartiles of " + name + " are out of order");
    show(state, "Own " + name, read(state, prefix + "median", "Median " + name));
}

static void on_host(nvbench::state &state)
{
    state.exec([](nvbench::launch &) {});
    read_times(state, "nv/cpu_only/time/cpu/", "CPU Time");
    read(state, "nv/cpu_only/walltime", "Walltime");
    auto &rate = state.add_summary("nv/cold/bw/item_rate");
    rate.set_string("name", "Elem/s");
    rate.set_string("hint", "item_rate");
    rate.set_float64("value", 1500);
}
NVBENCH_BENCH(on_host).set_is_cpu_only(true);

static void on_gpu(nvbench::state &state)
{
    if (state.get_string("Call") == "waits")
        state.exec(nvbench::exec_tag::sync, [](nvbench::launch &) {});
    else
        state.exec([](nvbench::launch &) {});
    read_times(state, "nv/cold/time/cpu/", "CPU Time");
    read_times(state, "nv/cold/time/gpu/", "GPU Time");
    show(state, "Own Batch", read(state, "nv/batch/time/gpu/mean", "Batch GPU"));
}
NVBENCH_BENCH(on_gpu).add_string_axis("Call", {"queues", "waits"});

static void echo(nvbench::state &state)
{
    state.skip(state.get_string("Text") + " " + std::to_string(state.get_int64("Count")) + " " +
               std::to_string(state.get_min_samples()) + " " + state.get_stopping_criterion());
}
NVBENCH_BENCH(echo)
    .set_is_cpu_only(true)
    .set_min_samples(4)
    .add_string_axis("Text", {"plain"})
    .add_int64_axis("Count", {1});
