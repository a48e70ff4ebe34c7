#include "algorithms/common/check_sums.cuh"

template <class T> static void scan(wm_row *row)
{
    T *sums = wm::out<T>(row, 0);
    sums_of_input<T>(row).for_each_prefix(
        [=] __device__(uint64_t i, wide_sum<T> sum) { sums[i] = static_cast<T>(sum); });
}

extern "C" void scan_on_device(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, scan<T>(row))
}
