#include "algorithms/common/check_sums.cuh"

extern "C" void reduce_on_device(wm_row *row)
{
    WM_WITH_TYPE(row->type, T, sums_of_input<T>(row).write_total(wm::out<T>(row, 0)))
}
