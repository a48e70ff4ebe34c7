/* Problems that turn one array into another of its size. */
#ifndef ALGORITHMS_COMMON_ARRAYS_H
#define ALGORITHMS_COMMON_ARRAYS_H

#include "warpmark.h"

static inline void describe_array_to_array(wm_row *row)
{
    wm_input(row, row->type, row->elements);
    wm_output(row, row->type, row->elements);
}

#endif
