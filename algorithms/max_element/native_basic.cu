#include "algorithms/max_element/native_call.cuh"

WM_BENCHMARK(.problem = &max_element_problem, .run = native::run<call>,
             .prepare = native::prepare_reduce, .axes = native::reduce_axes,
             .tuned = wmk_max_element_tuned);
