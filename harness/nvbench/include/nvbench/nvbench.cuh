/* NVBench's C++ interface, as a front end to warpmark: see docs/from-nvbench.md. */
#pragma once

#include <nvbench/cpu_timer.cuh>
#include <nvbench/create.cuh>
#include <nvbench/criterion_manager.cuh>
#include <nvbench/cuda_timer.cuh>
#include <nvbench/device_manager.cuh>
#include <nvbench/enum_type_list.cuh>
#include <nvbench/main.cuh>
#include <nvbench/range.cuh>
#include <nvbench/state.cuh>

/* Sources written for NVBench use these without including them. */
#include <algorithm>
#include <array>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <unordered_map>
#ifdef WARPMARK_NVBENCH_CUDA
#include <cuda_runtime.h>
#endif
