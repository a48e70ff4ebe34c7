#include "algorithms/common/check_sums.cuh"
#include "algorithms/copy/is_kept.cuh"

template <class T> static void copy(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    T *copies = wm::out<T>(row, 0);
    for_each_index(row, [=] __device__(uint64_t i) { copies[i] = values[i]; });
}

template <class T> static void copy_if(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    T *copies = wm::out<T>(row, 0);
    is_kept<T> keeps(row);
    auto one_if_kept = [=] __device__(uint64_t i) { return keeps(values[i]); };
    device_sums<uint64_t, decltype(one_if_kept)> counts(row, one_if_kept);
    counts.write_total(wm::out<int64_t>(row, 1));
    counts.for_each_prefix([=] __device__(uint64_t i, uint64_t count) {
        if (keeps(values[i]))
            copies[count - 1] = values[i];
    });
}

extern "C" void copy_on_device(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, copy<T>(row))
}

extern "C" void copy_if_on_device(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, copy_if<T>(row))
}
