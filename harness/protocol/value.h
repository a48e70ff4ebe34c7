/* Single elements of any type, and the types' names. */
#ifndef HARNESS_PROTOCOL_VALUE_H
#define HARNESS_PROTOCOL_VALUE_H

#include "results/support/arena.h"
#include "warpmark.h"

/* Room for one element of any type that is not opaque. */
struct element {
    union {
        unsigned char bytes[sizeof(wm_i128)];
        /* So that it may be read as any of them. */
        wm_i128 widest;
        double f64;
        float f32;
        uint16_t f16;
    };
};

struct element element_from_value(wm_type type, wm_value value);
wm_value element_value(wm_type type, const struct element *element);
const char *element_text(struct arena *arena, wm_type type, const struct element *element);

const char *type_name(wm_type type);
bool type_from_name(const char *name, wm_type *type);

#endif
