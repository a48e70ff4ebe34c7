import mock_gpu
import triton
from triton.testing import do_bench, do_bench_cudagraph

BLOCK = 128

for scale in 1, 2:

    @triton.testing.perf_report(
        triton.testing.Benchmark(
            x_names=["M", "N"],
            x_vals=[(1, 10), (1, 20), 30],
            line_arg="provider",
            line_vals=["triton", "torch"],
            line_names=["Triton", "Torch"],
            ylabel="ms",
            plot_name=f"add-{scale}",
            args={"least": 6},
        )
    )
    def benchmark(M, N, provider, least):
        microseconds = least + N * scale  # noqa: B023
        assert triton.autotune(lambda: None) == triton.testing.UNPATCHED_MILLISECONDS
        if provider == "torch":
            return do_bench_cudagraph(lambda: mock_gpu.launch(2 * microseconds))
        return do_bench(
            lambda: mock_gpu.launch(microseconds * 128 / BLOCK, BLOCK), quantiles=[0.5, 0.2, 0.8]
        )

    benchmark.run(print_data=True, return_df=True).to_csv("table.csv")
