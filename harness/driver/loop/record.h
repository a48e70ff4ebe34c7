/* From tallies to the result model. */
#ifndef HARNESS_DRIVER_LOOP_RECORD_H
#define HARNESS_DRIVER_LOOP_RECORD_H

#include "harness/driver/loop/loop.h"

/* Rows are added in the order of their plan. */
struct record {
    const struct loop *loop;
    struct result *result;
    const struct plan_benchmark **planned; /* of each of the result's benchmarks */
    const struct plan_benchmark *latest;   /* of those, in the plan */
};

/* A result with the loop's settings, devices and notes, and no rows yet. */
struct record record_start(const struct loop *loop, const char *label, const char *const *argv);

struct result_benchmark *record_benchmark(struct record *record,
                                          const struct plan_benchmark *planned);

/* A row with no numbers. */
struct result_row *record_unmeasured(struct record *record, const struct plan_row *row,
                                     enum row_state state, const char *reason);

/* The tally must hold a visit. */
struct result_row *record_row(struct record *record, const struct plan_row *planned,
                              const struct tally *tally);

/* Once the rows are recorded: names the commit that was measured. The commit that modules are
 * stamped with comes first. Without stamps it is the one that is checked out in the sources of the
 * programs' build folder, or else in `source`. A `source` of NULL allows only stamps. */
void record_commit(struct arena *arena, struct result *result, const char *source);

#endif
