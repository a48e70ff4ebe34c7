// Meson would hand .cu files to nvcc.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "algorithms/kernels/equal.cu"
#include "algorithms/kernels/max_element.cu"
#include "algorithms/kernels/min_element.cu"
#include "algorithms/kernels/minmax_element.cu"
#include "algorithms/kernels/workspace.cu"
// NOLINTEND(bugprone-suspicious-include)
