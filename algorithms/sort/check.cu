// A bottom-up merge sort in which every key finds its own place by binary search.
#include "algorithms/common/check.cuh"

#include <utility>

// How many keys of a sorted run go before `key`.
template <class T>
__device__ uint64_t rank_in(const T *run, uint64_t length, T key, bool ties_go_before)
{
    uint64_t low = 0;
    uint64_t high = length;
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (ties_go_before ? run[middle] <= key : run[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Merges each pair of sorted runs of `width` keys, which is a power of two.
template <class T> static void merge_runs(const wm_row *row, const T *from, T *to, uint64_t width)
{
    uint64_t count = row->elements;
    for_each_index(row, [=] __device__(uint64_t i) {
        uint64_t own = i & ~(width - 1);
        uint64_t other = own ^ width;
        uint64_t length = other < count ? min(width, count - other) : 0;
        uint64_t rank = rank_in(from + other, length, from[i], other < own);
        to[min(own, other) + (i - own) + rank] = from[i];
    });
}

template <class T> static void sort(wm_row *row)
{
    size_t bytes = row->elements * sizeof(T);
    T *spare = static_cast<T *>(wm_borrow(row, bytes));
    if (!spare)
        return;
    const T *from = wm::in<T>(row, 0);
    T *to = spare;
    T *next = wm::out<T>(row, 0);
    for (uint64_t width = 1; width < row->elements; width *= 2) {
        merge_runs(row, from, to, width);
        from = to;
        std::swap(to, next);
    }
    if (from != row->out[0])
        cudaMemcpyAsync(row->out[0], from, bytes, cudaMemcpyDeviceToDevice, row->stream);
    wm_give_back(row, spare);
}

extern "C" void sort_on_device(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, sort<T>(row))
}
