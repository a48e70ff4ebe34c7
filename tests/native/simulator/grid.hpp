// Runs a grid on the CPU: a block is a thread of the system, and its threads take turns in it.
#ifndef TESTS_NATIVE_SIMULATOR_GRID_HPP
#define TESTS_NATIVE_SIMULATOR_GRID_HPP

#include <cstdint>
#include <functional>

struct dim3 {
    unsigned x, y, z;
};

inline thread_local dim3 threadIdx, blockIdx;
inline dim3 blockDim, gridDim;

namespace simulator
{

void run_grid(const std::function<void()> &kernel);

// Each waits for the whole warp or block, and returns what all of its threads passed.
const uint64_t *meet_warp(uint64_t value);
const uint64_t *meet_block(uint64_t value);

} // namespace simulator

#endif
