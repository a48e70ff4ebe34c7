// What every Thrust benchmark needs.
#ifndef ALGORITHMS_COMMON_THRUST_CUH
#define ALGORITHMS_COMMON_THRUST_CUH

#include "algorithms/common/answer.h"
#include "warpmark.hpp"

#include <thrust/system/cuda/execution_policy.h>

#include <new>

// The flags of a call that returns a value.
constexpr unsigned RETURNS_TO_HOST = WM_SYNCHRONIZES | WM_RESULT_ON_HOST;

// Takes Thrust's temporary storage from the harness's cache, so that cudaMalloc is not timed.
struct borrowing_allocator {
    using value_type = char;

    wm_row *row;

    char *allocate(std::ptrdiff_t bytes) const
    {
        void *memory = wm_borrow(row, static_cast<size_t>(bytes));
        if (!memory)
            throw std::bad_alloc();
        return static_cast<char *>(memory);
    }

    void deallocate(char *memory, size_t) const
    {
        wm_give_back(row, memory);
    }
};

inline auto policy(wm_row *row)
{
    return thrust::cuda::par(borrowing_allocator{row}).on(row->stream);
}

#endif
