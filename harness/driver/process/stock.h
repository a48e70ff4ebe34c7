/* An executable built with NVBench itself, driven through its command line and its files. */
#ifndef HARNESS_DRIVER_PROCESS_STOCK_H
#define HARNESS_DRIVER_PROCESS_STOCK_H

#include "harness/driver/process/worker.h"
#include "harness/protocol/description.h"
#include "harness/protocol/visit.h"

bool stock_describe(struct arena *arena, const struct program_start *start,
                    struct description *description, struct error *error);

/* Visits that one process makes. They share the first one's device and options. */
struct stock_batch {
    const struct program_start *start;
    const struct description *description;
    const char *gpu_uuid;
    const struct request *requests;
    size_t count;
};

/* Fills in a visit for each request, or none. */
enum answer stock_visit(const struct stock_batch *batch, struct patience patience,
                        struct arena *arena, struct visit *visits, struct error *error);

#endif
