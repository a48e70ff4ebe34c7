/* Single elements of any type, and the types' names. */
#ifndef HARNESS_WORKER_VALUE_H
#define HARNESS_WORKER_VALUE_H

#include "results/support/arena.h"
#include "warpmark.h"

/* Room for one element of any type. */
struct element {
    _Alignas(wm_i128) unsigned char bytes[sizeof(wm_i128)];
};

struct element element_from_value(wm_type type, wm_value value);
wm_value element_value(wm_type type, const struct element *element);
const char *element_text(struct arena *arena, wm_type type, const struct element *element);

const char *type_name(wm_type type);
bool type_from_name(const char *name, wm_type *type);

#endif
