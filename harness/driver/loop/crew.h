/* The workers of the two sides. Each times one program on one device, in one process. */
#ifndef HARNESS_DRIVER_LOOP_CREW_H
#define HARNESS_DRIVER_LOOP_CREW_H

#include "harness/driver/plan/plan.h"
#include "harness/driver/policy/policy.h"

/* An order, with all that it takes to carry it out. */
struct errand {
    const struct order *order;
    const struct plan_row *row;
    struct request request;
};

/* Starts as {0}. */
struct crew {
    struct seat {
        struct worker worker;
        const struct program *program;
        unsigned process;
        int device;
    } seats[2];
};

bool crew_is_ready(const struct crew *crew, const struct errand *errand);

/* Starts the errand's worker. Unless it is to be alone, that of `next`, which may be NULL, starts
 * at the same time: no start may fall into the other side's timing. */
enum answer crew_prepare(struct crew *crew, const struct errand *errand, const struct errand *next,
                         struct patience patience, struct error *error);

/* The visit's arena must be set. */
enum answer crew_visit(struct crew *crew, const struct errand *errand, struct patience patience,
                       struct visit *visit, struct error *error);

/* How many workers have the device open. */
int crew_count_on(const struct crew *crew, int device);

void crew_stop(struct crew *crew);

#endif
