#include "algorithms/copy/native_if.cuh"

WM_BENCHMARK(.problem = &copy_if_problem, .run = native::run<call>, .prepare = prepare,
             .axes = native::select_axes, .tuned = wmk_copy_if_tuned);
