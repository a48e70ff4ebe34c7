/* Stops at the first mismatch, which keeps the compiler from vectorising the loop. */
#include "algorithms/common/answer.h"
#include "algorithms/equal/problem.h"

static void run(wm_row *row)
{
    bool equal = true;
    WM_WITH_TYPE(row->type, T, {
        const T *left = row->in[0];
        const T *right = row->in[1];
        for (const T *end = left + row->elements; equal && left != end; left++, right++)
            equal = *left == *right;
    })
    *answer(row) = equal;
}

WM_BENCHMARK(.problem = &equal_problem, .run = run, .flags = WM_ON_HOST);
