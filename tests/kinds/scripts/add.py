import sys

import cuda.bench as bench
import mock_gpu

BLOCK = 128


@bench.register()
@bench.axis.power_of_two("Elements", [4, 6])
@bench.axis.string("T{ct}", ["F32"])
@bench.option.min_samples(20)
def add(state: bench.State):
    count = state.get_int64("Elements")
    state.add_element_count(count, "Items")
    state.add_global_memory_reads(4 * count, "Size")
    state.add_summary("Row", state.get_short_description())
    state.add_summary("Least", state.get_min_samples())
    state.exec(
        lambda run: mock_gpu.launch(count * 128 / BLOCK, BLOCK, run.get_stream().addressof())
    )


def timed_part(state):
    def call(run, timer):
        mock_gpu.launch(1000)
        timer.start()
        mock_gpu.launch(10)
        timer.stop()

    state.exec(call, timer=True)


if __name__ == "__main__":
    bench.register(timed_part).set_name("part")
    bench.run_all_benchmarks(sys.argv)
    print("the script goes on")
