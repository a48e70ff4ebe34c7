/* The values of a benchmark's tuning axes. */
#ifndef HARNESS_DRIVER_TUNE_SETTING_H
#define HARNESS_DRIVER_TUNE_SETTING_H

#include "warpmark.h"

#include <string.h>

/* In the order of the axes, and 0 beyond them. */
struct setting {
    int64_t values[WM_MAX_TUNING_AXES];
};

struct tuning_axis {
    const char *name;
    const int64_t *candidates;
    size_t count;
};

struct space {
    struct tuning_axis axes[WM_MAX_TUNING_AXES];
    size_t axis_count;
    struct setting defaults; /* what a row gets where no table covers it */
};

static inline bool settings_equal(const struct setting *one, const struct setting *other)
{
    return memcmp(one, other, sizeof *one) == 0;
}

#endif
