/* Counts every mismatch: no early exit, but a loop that the compiler can vectorise. */
#include "algorithms/common/answer.h"
#include "algorithms/equal/problem.h"

static void run(wm_row *row)
{
    uint64_t mismatches = 0;
    WM_WITH_TYPE(row->type, T, {
        const T *left = row->in[0];
        const T *right = row->in[1];
        for (uint64_t i = 0; i < row->elements; i++)
            mismatches += left[i] != right[i];
    })
    *answer(row) = mismatches == 0;
}

WM_BENCHMARK(.problem = &equal_problem, .run = run, .flags = WM_ON_HOST);
