#ifndef HARNESS_DRIVER_LOOP_GPU_LOCK_H
#define HARNESS_DRIVER_LOOP_GPU_LOCK_H

#include "harness/protocol/description.h"

/* Waits until no other warpmark measures on the GPU. Closing the descriptor lets the next one in.
 * Gives -1 on an interrupt, or where no lock can be made. */
int gpu_lock(const struct gpu_description *gpu, struct error *error);

#endif
