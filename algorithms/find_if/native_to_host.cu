#include "algorithms/find_if/native_call.cuh"

WM_BENCHMARK(.problem = &find_if_problem, .run = native::run<call, native::TO_HOST>,
             .prepare = native::prepare_reduce, .flags = native::TO_HOST,
             .axes = native::search_axes, .tuned = wmk_find_if_tuned);
