#ifndef HARNESS_DRIVER_KIND_GOOGLE_H
#define HARNESS_DRIVER_KIND_GOOGLE_H

#include "harness/driver/kind/kind.h"

struct google_listed_case {
    const char *name; /* as the executable lists it, such as "Sort/1024/manual_time" */
    /* As the reader of its results splits that name. */
    const char *benchmark_name;
    const struct result_row *row;
    size_t benchmark; /* its place in the description */
};

/* The `listing` of the description. */
struct google_listing {
    struct google_listed_case *cases;
    size_t count;
    bool times_have_units; /* as in options since version 1.8 */
};

bool google_list(struct arena *arena, const struct program_start *start,
                 struct description *description, struct error *error);

#endif
