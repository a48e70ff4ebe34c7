#ifndef ALGORITHMS_COMMON_ANSWER_H
#define ALGORITHMS_COMMON_ANSWER_H

#include "warpmark.h"

/* out[0] of a problem that returns indices, a count or a yes or no. */
static inline int64_t *answer(const wm_row *row)
{
    return (int64_t *)row->out[0];
}

#endif
