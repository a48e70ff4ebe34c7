#include "algorithms/minmax_element/native_call.cuh"

WM_BENCHMARK(.problem = &minmax_element_problem, .run = native::run<call>,
             .prepare = native::prepare_reduce, .axes = native::reduce_axes,
             .tuned = wmk_minmax_element_tuned);
