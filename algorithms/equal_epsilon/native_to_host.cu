#include "algorithms/equal_epsilon/native_call.cuh"

WM_BENCHMARK(.problem = &equal_epsilon_problem, .run = native::run<call, native::TO_HOST>,
             .prepare = native::prepare_reduce, .flags = native::TO_HOST,
             .axes = native::search_axes, .tuned = wmk_equal_epsilon_tuned);
