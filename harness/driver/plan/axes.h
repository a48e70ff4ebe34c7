/* A benchmark's axes: as its program declares them, and as -a changes them. */
#ifndef HARNESS_DRIVER_PLAN_AXES_H
#define HARNESS_DRIVER_PLAN_AXES_H

#include "harness/protocol/description.h"
#include "results/support/selection.h"

struct axis {
    const char *name;
    wm_axis_kind kind;
    size_t leader; /* the axis that this one advances with; its own index where there is none */
    bool optional; /* tuning axes, Offset and Skew: in the rows only once -a sets them */
    bool chosen;   /* set by -a */
    bool pow2;
    const char **values, **declared;
    size_t count, declared_count;
    const char *const *descriptions; /* of the declared values, or NULL */
};

struct axes {
    struct axis items[MAX_AXES];
    size_t count;
    bool of_module; /* otherwise they follow NVBench's rules, and none is built in */
};

bool axes_declare(struct arena *arena, const struct benchmark_description *benchmark,
                  bool of_module, struct axes *axes, struct error *error);

/* NULL where there is none. */
struct axis *axes_find(struct axes *axes, const char *name);

/* Gives the axis the chosen values. Of a type axis it keeps those that the benchmark offers. */
bool axis_choose(struct arena *arena, const struct axes *axes, struct axis *axis,
                 const struct axis_choice *choice, struct error *error);

/* Brings axes that advance together back in step after -a. */
bool axes_align(struct arena *arena, struct axes *axes, struct error *error);

/* Saturates at SIZE_MAX. */
size_t axes_row_count(const struct axes *axes);

/* Writes the values of one row, and gives their number. */
size_t axes_row(const struct axes *axes, size_t row, struct axis_value values[MAX_AXES]);

/* Whether the axis appears in the benchmark's rows. */
bool axis_is_shown(const struct axis *axis);

/* Of the value as a C++ type; or NULL. */
const char *axis_description_at(const struct axis *axis, size_t position);

struct axis_value axis_value_at(const struct axis *axis, size_t position);

#endif
