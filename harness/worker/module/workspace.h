/* A row's inputs and outputs. Memory and input values outlast the row. */
#ifndef HARNESS_WORKER_MODULE_WORKSPACE_H
#define HARNESS_WORKER_MODULE_WORKSPACE_H

#include "harness/protocol/value.h"
#include "harness/worker/module/side.h"

struct input {
    struct region region;
    struct pattern pattern; /* what it holds, while `filled_at` is where it lies */
    const char *filled_at;
    uint64_t checksum;
};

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

/* Allocates and fills what the side described. False ends the row. */
bool workspace_prepare(struct workspace *workspace, struct side *side, bool with_expected);

/* Points the side's row at the buffers. */
bool workspace_attach(struct workspace *workspace, struct side *side);

/* Where this side writes an output. */
struct region *workspace_output(struct workspace *workspace, const struct side *side, int output);

/* Replaces the last plants with the layout's, or with none for NULL. */
void workspace_plant(struct workspace *workspace, const struct layout *layout);

/* The input that an output starts as for this side, or -1. */
int output_source(const struct side *side, int output);

/* Queues the copies into the outputs that start as an input. */
void workspace_restore(const struct workspace *workspace, const struct side *side);

/* Takes the plants out, and gives the first input that is not as it was filled, or -1. */
int workspace_changed_input(struct workspace *workspace, const struct layout *layout);

/* Calls a hook on host copies of the inputs. `outputs` get host memory too, or with NULL the
 * copies stand in row->out and go back to the device. The caller releases `outputs`. */
bool workspace_call_on_host(struct workspace *workspace, struct side *side, wm_hook hook,
                            struct region *outputs);
/* The same with copies of the outputs as they are. */
bool workspace_check_on_host(struct workspace *workspace, struct side *side, wm_hook check);

#endif
