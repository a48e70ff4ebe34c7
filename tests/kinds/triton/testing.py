import types

UNPATCHED_MILLISECONDS = 123.0


def Benchmark(**fields):
    return types.SimpleNamespace(**{"args": {}, "ylabel": "", **fields})


class Mark:
    def __init__(self, fn, benchmarks):
        self.fn, self.benchmarks = fn, benchmarks


def perf_report(benchmarks):
    return lambda fn: Mark(fn, benchmarks)


def do_bench(fn, warmup=25, rep=100, grad_to_none=None, quantiles=None, return_mode="mean"):
    return UNPATCHED_MILLISECONDS


def do_bench_cudagraph(fn, rep=20, grad_to_none=None, quantiles=None, return_mode="mean"):
    return UNPATCHED_MILLISECONDS
