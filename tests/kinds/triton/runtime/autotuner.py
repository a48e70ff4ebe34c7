def autotune(call):
    from triton.testing import do_bench

    return do_bench(call)
