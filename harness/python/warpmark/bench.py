"""The interface of NVBench's `cuda.bench`, with warpmark's sampler behind it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import overload

from warpmark import command, suite
from warpmark.decorators import Function, axis, benchmark_of, option
from warpmark.state import Benchmark, CudaStream, Launch, NVBenchRuntimeError, State, Timer

__all__ = [
    "Benchmark",
    "CudaStream",
    "Launch",
    "NVBenchRuntimeError",
    "State",
    "Timer",
    "axis",
    "option",
    "register",
    "run_all_benchmarks",
]

# The release of cuda-bench whose interface this is.
__version__ = "0.3.0"

entries: list[suite.Entry] = []


@overload
def register(fn: Callable[[State], object], /) -> Benchmark: ...
@overload
def register(fn: None = None, /) -> Callable[[Function], Function]: ...
def register(
    fn: Callable[[State], object] | None = None, /
) -> Benchmark | Callable[[Function], Function]:
    """Gives the function's benchmark. As `@register()`, it leaves the function as it is."""

    def decorate(function: Function) -> Function:
        register(function)
        return function

    if fn is None:
        return decorate
    benchmark = benchmark_of(fn)
    entries.append(benchmark.entry)
    return benchmark


def run_all_benchmarks(argv: Sequence[str]) -> None:
    """Runs the rows and writes the files that NVBench's options in `argv` ask for."""
    if not entries:
        raise RuntimeError("run_all_benchmarks was called with no benchmark registered")
    if suite.worker_library:
        suite.serve(entries)
    starts_with_name = argv and not argv[0].startswith("-")
    command.run(argv[1:] if starts_with_name else argv)
