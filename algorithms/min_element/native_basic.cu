#include "algorithms/min_element/native_call.cuh"

WM_BENCHMARK(.problem = &min_element_problem, .run = native::run<call>,
             .prepare = native::prepare_reduce, .axes = native::reduce_axes,
             .tuned = wmk_min_element_tuned);
