/* A Google Benchmark program whose times are manual, and so exact. SCALE multiplies one of them. */
#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>

#ifndef SCALE
#define SCALE 1
#endif

namespace
{

template <typename T> void Fill(benchmark::State &state)
{
    while (state.KeepRunning())
        state.SetIterationTime(1e-3 * static_cast<double>(state.range(0) * state.range(1) * SCALE));
    state.counters["Passes"] = 3;
}
BENCHMARK(Fill<int *>)
    ->Args({1, 2})
    ->Args({1, 4})
    ->Args({3, 2})
    ->ArgNames({"rows", "cols"})
    ->UseManualTime();

void Fixed(benchmark::State &state)
{
    while (state.KeepRunning())
        state.SetIterationTime(1e-3 * static_cast<double>(state.max_iterations));
}
BENCHMARK(Fixed)->Iterations(2)->UseManualTime();
BENCHMARK(Fixed)->Iterations(5)->UseManualTime();

void Broken(benchmark::State &state)
{
    if (state.range(0))
        std::abort();
    state.SkipWithError("no input");
}
BENCHMARK(Broken)->Arg(0)->Arg(1);

} // namespace

int main(int argc, char **argv)
{
    std::puts("A line of the program's own");
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
