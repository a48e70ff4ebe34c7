/* The GPUs: which there are, and who holds them. */
#ifndef HARNESS_DRIVER_LOOP_MACHINE_H
#define HARNESS_DRIVER_LOOP_MACHINE_H

#include "harness/driver/process/worker.h"
#include "harness/protocol/description.h"

/* Starts as {0}. */
struct machine {
    struct gpu_survey survey; /* empty until machine_survey */
    /* It stays, with no context, since the driver starts far faster while a process has it open. */
    struct worker query_worker;
    const struct gpu_description *held;
    int lock;
};

bool machine_survey(struct machine *machine, struct error *error);

/* Waits for the GPU, and lets go of any other. It is held even where this gives false, but with no
 * lock to keep other runs off it. */
bool machine_hold(struct machine *machine, int gpu, struct error *error);

/* The processes that compute on the held GPU, or -1 where the driver does not say. */
int machine_occupants(struct machine *machine);

void machine_release(struct machine *machine);

#endif
