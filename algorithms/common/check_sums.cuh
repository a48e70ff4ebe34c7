// Sums and prefix sums for device references. Each block owns one contiguous chunk: a first kernel
// totals the chunks, and a second starts from the total of those before its own.
#ifndef ALGORITHMS_COMMON_CHECK_SUMS_CUH
#define ALGORITHMS_COMMON_CHECK_SUMS_CUH

#include "algorithms/common/check.cuh"

// Unsigned sums wrap by definition, and their low bits are those of any narrower sum.
template <class T>
using wide_sum = std::conditional_t<std::is_floating_point_v<T>, double,
                                    std::conditional_t<sizeof(T) <= 8, uint64_t, wm_u128>>;

template <class Sum, class T> struct element_term {
    const T *values;

    __device__ Sum operator()(uint64_t i) const
    {
        return static_cast<Sum>(values[i]);
    }
};

// Every thread of the block calls this. Returns the sum up to and including the caller's value.
template <class Sum> __device__ Sum block_prefix(Sum value, Sum &total)
{
    __shared__ Sum sums[CHECK_THREADS];
    for (unsigned distance = 1; distance < CHECK_THREADS; distance *= 2) {
        sums[threadIdx.x] = value;
        __syncthreads();
        if (threadIdx.x >= distance)
            value += sums[threadIdx.x - distance];
        __syncthreads();
    }
    sums[threadIdx.x] = value;
    __syncthreads();
    total = sums[CHECK_THREADS - 1];
    __syncthreads();
    return value;
}

// Every thread of the block calls this, and gets the sum of the terms from `begin` to `end`.
template <class Sum, class Term> __device__ Sum block_sum(uint64_t begin, uint64_t end, Term term)
{
    Sum mine = 0;
    Sum total;
    for (uint64_t i = begin + threadIdx.x; i < end; i += CHECK_THREADS)
        mine += term(i);
    block_prefix(mine, total);
    return total;
}

__device__ inline uint64_t chunk_start(uint64_t count, unsigned chunk)
{
    return count * chunk / gridDim.x;
}

template <class Sum, class Term>
__global__ void chunk_totals_kernel(uint64_t count, Term term, Sum *totals)
{
    Sum total =
        block_sum<Sum>(chunk_start(count, blockIdx.x), chunk_start(count, blockIdx.x + 1), term);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

template <class Sum, class Term, class Visit>
__global__ void prefixes_kernel(uint64_t count, Term term, const Sum *totals, Visit visit)
{
    Sum before = block_sum<Sum>(0, blockIdx.x, element_term<Sum, Sum>{totals});
    uint64_t end = chunk_start(count, blockIdx.x + 1);
    for (uint64_t tile = chunk_start(count, blockIdx.x); tile < end; tile += CHECK_THREADS) {
        uint64_t i = tile + threadIdx.x;
        Sum tile_total;
        Sum prefix = block_prefix(i < end ? term(i) : Sum{0}, tile_total);
        if (i < end)
            visit(i, before + prefix);
        before += tile_total;
    }
}

template <class Sum, class Result>
__global__ void total_kernel(const Sum *totals, unsigned chunks, Result *result)
{
    Sum total = block_sum<Sum>(0, chunks, element_term<Sum, Sum>{totals});
    if (threadIdx.x == 0)
        *result = static_cast<Result>(total);
}

// The sums of term(i), for i below row->elements. If their memory does not fit, the row has been
// skipped and they do nothing.
template <class Sum, class Term> class device_sums
{
  public:
    device_sums(wm_row *row, Term term)
        : row(row), term(term), chunks(check_blocks(row->elements)),
          totals(static_cast<Sum *>(wm_borrow(row, chunks * sizeof(Sum))))
    {
        if (totals)
            chunk_totals_kernel<<<chunks, CHECK_THREADS, 0, row->stream>>>(row->elements, term,
                                                                           totals);
    }

    device_sums(const device_sums &) = delete;

    ~device_sums()
    {
        if (totals)
            wm_give_back(row, totals);
    }

    template <class Result> void write_total(Result *result) const
    {
        if (totals)
            total_kernel<<<1, CHECK_THREADS, 0, row->stream>>>(totals, chunks, result);
    }

    // Calls visit(i, the sum up to and including term i) on the device.
    template <class Visit> void for_each_prefix(Visit visit) const
    {
        if (totals)
            prefixes_kernel<<<chunks, CHECK_THREADS, 0, row->stream>>>(row->elements, term, totals,
                                                                       visit);
    }

  private:
    wm_row *row;
    Term term;
    unsigned chunks;
    Sum *totals;
};

template <class T> auto sums_of_input(wm_row *row)
{
    using term = element_term<wide_sum<T>, T>;
    return device_sums<wide_sum<T>, term>(row, term{wm::in<T>(row, 0)});
}

#endif
