#include "algorithms/common/check.cuh"

template <class T> static void subtract_previous(wm_row *row, int weight)
{
    using wrapping = std::conditional_t<std::is_floating_point_v<T>, T, wm_u128>;
    const T *values = wm::in<T>(row, 0);
    T *differences = wm::out<T>(row, 0);
    for_each_index(row, [=] __device__(uint64_t i) {
        auto previous = static_cast<wrapping>(i == 0 ? 0 : values[i - 1]);
        differences[i] = static_cast<T>(values[i] - weight * previous);
    });
}

extern "C" void adjacent_difference_on_device(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, subtract_previous<T>(row, 1))
}

extern "C" void weighted_difference_on_device(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, subtract_previous<T>(row, 2))
}
