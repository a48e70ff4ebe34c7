/* One pass that keeps both values in registers. */
#include "algorithms/common/answer.h"
#include "algorithms/minmax_element/problem.h"

static void run(wm_row *row)
{
    uint64_t minimum = 0;
    uint64_t maximum = 0;
    WM_WITH_TYPE(row->type, T, {
        const T *values = row->in[0];
        T least = row->elements ? values[0] : 0;
        T greatest = least;
        for (uint64_t i = 1; i < row->elements; i++) {
            if (values[i] < least) {
                least = values[i];
                minimum = i;
            } else if (values[i] > greatest) {
                greatest = values[i];
                maximum = i;
            }
        }
    })
    answer(row)[0] = (int64_t)minimum;
    answer(row)[1] = (int64_t)maximum;
}

WM_BENCHMARK(.problem = &minmax_element_problem, .run = run, .flags = WM_ON_HOST);
