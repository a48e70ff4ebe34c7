#include "algorithms/copy/native_if.cuh"

WM_BENCHMARK(.problem = &copy_if_problem, .run = native::run<call, native::TO_HOST>,
             .prepare = prepare, .flags = native::TO_HOST, .axes = native::reduce_axes,
             .tuned = wmk_copy_if_tuned);
