"""warpmark's front ends for Python. They hold no statistics, parser or printer.

bench        NVBench's `cuda.bench` interface, with `state` and `decorators`
perf_report  Triton's `perf_report` and `do_bench`
suite        warpmark_suite.h through ctypes, which both of those call
script       a worker process, which runs a script and then serves its rows
forking      workers that are forked once the slow imports are done
command      hands `python SCRIPT` over to the warpmark program
"""
