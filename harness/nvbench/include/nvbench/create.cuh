/* The macros that register a benchmark. Each ends in an expression that setters can follow. */
#pragma once

#include <nvbench/benchmark.cuh>
#include <nvbench/benchmark_manager.cuh>

#define NVBENCH_TYPE_AXES(...) ::nvbench::type_list<__VA_ARGS__>

#define NVBENCH_BENCH(function)                                                                    \
    WARPMARK_NVBENCH_ADD(WARPMARK_NVBENCH_JOIN(nvbench_generator_, __COUNTER__), #function,        \
                         (function(nvbench_state)), ::nvbench::type_list<>)

#define NVBENCH_BENCH_TYPES(function, ...)                                                         \
    WARPMARK_NVBENCH_ADD(WARPMARK_NVBENCH_JOIN(nvbench_generator_, __COUNTER__), #function,        \
                         (function(nvbench_state, NvbenchTypes{})), __VA_ARGS__)

/* Generators in different files have equal names, and the address of a static keeps them apart.
 * An unnamed namespace would too, but it can make nvcc's names for a source's kernels ambiguous. */
#define WARPMARK_NVBENCH_ADD(generator, name, call, ...)                                           \
    static char WARPMARK_NVBENCH_JOIN(generator, _file);                                           \
    template <char *> struct generator {                                                           \
        template <typename NvbenchTypes>                                                           \
        void operator()(::nvbench::state &nvbench_state, NvbenchTypes) const                       \
        {                                                                                          \
            call;                                                                                  \
        }                                                                                          \
    };                                                                                             \
    [[maybe_unused]] static ::nvbench::benchmark_base &WARPMARK_NVBENCH_JOIN(generator, _entry) =  \
        ::nvbench::benchmark_manager::get()                                                        \
            .add(std::unique_ptr<::nvbench::benchmark_base>(                                       \
                new ::nvbench::benchmark<generator<&WARPMARK_NVBENCH_JOIN(generator, _file)>,      \
                                         __VA_ARGS__>))                                            \
            .set_name(name)
