#include "tests/native/simulator/cuda.hpp"

// Meson would hand .cu files to nvcc.
#include "algorithms/kernels/adjacent_difference.cu"
#include "algorithms/kernels/copy.cu"
#include "algorithms/kernels/copy_if.cu"
#include "algorithms/kernels/equal.cu"
#include "algorithms/kernels/find_if.cu"
#include "algorithms/kernels/max_element.cu"
#include "algorithms/kernels/min_element.cu"
#include "algorithms/kernels/minmax_element.cu"
#include "algorithms/kernels/workspace.cu"

// Dynamic shared memory, for the largest tile that the trials use.
__shared__ wmk::Pack wmk::staging[256 * 4 + 256 / 32];
