#include "tests/native/simulator/cuda.hpp"

// Meson would hand .cu files to nvcc.
#include "algorithms/kernels/equal.cu"
#include "algorithms/kernels/max_element.cu"
#include "algorithms/kernels/min_element.cu"
#include "algorithms/kernels/minmax_element.cu"
#include "algorithms/kernels/workspace.cu"
