/* One benchmark at one row, inside the worker: the wm_row that its hooks see, and what they say. */
#ifndef HARNESS_WORKER_MODULE_SIDE_H
#define HARNESS_WORKER_MODULE_SIDE_H

#include "harness/protocol/request.h"
#include "harness/protocol/visit.h"
#include "harness/worker/module/module.h"
#include "harness/worker/module/pool.h"

enum { MAX_BUFFERS = 8, MAX_PLANTS = 64, MAX_RESULT_BYTES = 256, MAX_FIGURES = 8 };

struct placed_value {
    int buffer;
    uint64_t index;
    wm_value value;
};

/* What `describe` declared. */
struct layout {
    wm_buffer inputs[MAX_BUFFERS], outputs[MAX_BUFFERS];
    bool is_result[MAX_BUFFERS];
    int input_count, output_count;
    struct placed_value plants[MAX_PLANTS], answers[MAX_PLANTS];
    size_t plant_count, answer_count;
};

struct side {
    wm_row row; /* first, so that a service finds the side from the row */
    const wm_benchmark *benchmark;
    const struct request *request;
    const struct sampling *sampling;
    const struct device *device;
    struct pool *pool;
    struct arena *arena;
    struct visit *visit;

    struct named_text tuning[WM_MAX_TUNING_AXES]; /* for the tuning axes that are left open */
    size_t tuning_count;
    wm_type types[MAX_AXES];
    struct layout layout;
    wm_buffer refused_buffer; /* handed out in place of one that cannot be had */
    const void *in[MAX_BUFFERS];
    void *out[MAX_BUFFERS];
    bool prepared;
};

extern const wm_services side_services;

/* Sets up the wm_row, once the fields from `benchmark` to `visit` are filled in. */
void side_start(struct side *side, const struct module *module);

/* The functions below return false once the row has ended, with the reason in the visit. */
bool side_describe(struct side *side, unsigned probe);

/* Calls a hook, if there is one, and waits for the device. */
bool side_call(struct side *side, wm_hook hook);

/* The same for a hook of the problem's, whose memory is no part of the implementation's scratch. */
bool side_call_apart(struct side *side, wm_hook hook);
/* Ends the row if a launch or the device has failed. */
bool side_wait(struct side *side);

/* The value of an axis, or NULL. */
const char *side_axis(const struct side *side, const char *name);

struct pattern side_pattern(const struct side *side, int input);
size_t buffer_bytes(const wm_buffer *buffer);

#endif
