/* The macros that register a benchmark. Each ends in an expression that setters can follow. */
#pragma once

#include <nvbench/benchmark.cuh>
#include <nvbench/benchmark_manager.cuh>

namespace nvbench::detail
{

struct registration {
    registration(const benchmark_base &) {}
};

template <typename TypeAxes, typename Generator> benchmark_base &add_benchmark(Generator generator)
{
    return benchmark_manager::get().add(
        std::unique_ptr<benchmark_base>(new benchmark<Generator, TypeAxes>(generator)));
}

} // namespace nvbench::detail

#define NVBENCH_TYPE_AXES(...) ::nvbench::type_list<__VA_ARGS__>

#define NVBENCH_BENCH(function)                                                                    \
    WARPMARK_NVBENCH_ADD(#function, (function(nvbench_state)), ::nvbench::type_list<>)

#define NVBENCH_BENCH_TYPES(function, ...)                                                         \
    WARPMARK_NVBENCH_ADD(#function, (function(nvbench_state, nvbench_types)), __VA_ARGS__)

/* A constant is private to its file at namespace scope, and is made anew on each turn of a loop in
 * a function. An unnamed namespace could make nvcc's names for a source's kernels ambiguous. */
#define WARPMARK_NVBENCH_ADD(name, call, ...)                                                      \
    [[maybe_unused]] const ::nvbench::detail::registration WARPMARK_NVBENCH_JOIN(                  \
        nvbench_registration_, __COUNTER__) =                                                      \
        ::nvbench::detail::add_benchmark<__VA_ARGS__>([](::nvbench::state &nvbench_state,          \
                                                         [[maybe_unused]] auto nvbench_types) {    \
            call;                                                                                  \
        }).set_name(name)
