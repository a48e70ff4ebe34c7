"""warpmark's front ends for Python. They hold no statistics, parser or printer.

bench        NVBench's `cuda.bench` interface, with `state` and `decorators`
perf_report  Triton's `perf_report` and `do_bench`
suite        warpmark_suite.h through ctypes, which both of those call
script       a worker's life: it runs a script, and then serves its rows
forking      workers that are forked once the slow imports are done
command      a script that its user started hands over to the warpmark program
"""
