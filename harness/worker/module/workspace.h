/* A row's inputs and outputs. The memory and the input values are kept for the next row, which
 * often needs the same. */
#ifndef HARNESS_WORKER_MODULE_WORKSPACE_H
#define HARNESS_WORKER_MODULE_WORKSPACE_H

#include "harness/protocol/value.h"
#include "harness/worker/module/side.h"

struct input {
    struct region region;
    struct pattern pattern; /* the values it holds, as long as `filled_at` is region.data */
    const char *filled_at;
    uint64_t checksum;
};

/* An input element as it was before wm_plant replaced it. */
struct displaced_element {
    char *address;
    size_t bytes;
    struct element element;
};

/* Starts as {.device = ...}. */
struct workspace {
    const struct device *device;
    struct input inputs[MAX_BUFFERS];
    struct region outputs[MAX_BUFFERS];
    struct region host_results[MAX_BUFFERS];
    struct region expected[MAX_BUFFERS];
    struct region wrong_count;
    struct pool pool;
    struct displaced_element displaced[MAX_PLANTS];
    size_t displaced_count;
};

/* Allocates and fills what the side described. It returns false if the row has ended. */
bool workspace_prepare(struct workspace *workspace, struct side *side, bool with_expected);

/* Points the side's row at the buffers. */
bool workspace_attach(struct workspace *workspace, struct side *side);

/* Where this side writes an output. */
struct region *workspace_output(struct workspace *workspace, const struct side *side, int output);

/* Restores the elements that wm_plant replaced, and then applies the layout's, if there is one. */
void workspace_plant(struct workspace *workspace, const struct layout *layout);

/* The input that an output starts as for this side, or -1. */
int output_source(const struct side *side, int output);

/* Queues the copies into the outputs that start as an input. */
void workspace_restore(const struct workspace *workspace, const struct side *side);

/* Undoes wm_plant, and returns the first input that the benchmark has changed, or -1. */
int workspace_changed_input(struct workspace *workspace, const struct layout *layout);

/* Calls a hook on host copies of the inputs. The hook writes to `outputs`, which get host memory
 * that the caller releases. If `outputs` is NULL, the hook finds the copies in row->out as well,
 * and its changes are copied back to the device. */
bool workspace_call_on_host(struct workspace *workspace, struct side *side, wm_hook hook,
                            struct region *outputs);

/* Calls a check on host copies of the inputs and of the current outputs. */
bool workspace_check_on_host(struct workspace *workspace, struct side *side, wm_hook check);

#endif
