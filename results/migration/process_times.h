/* Release 0.1.0 stored only each process's time, and judged them when the file was read. This is
 * its rule, frozen so that those files keep their verdicts. */
#ifndef RESULTS_MIGRATION_PROCESS_TIMES_H
#define RESULTS_MIGRATION_PROCESS_TIMES_H

#include "results/result.h"

/* Fewer processes than this give no interval. */
enum { PAIRED_FIRST_LOOK = 6 };

struct paired_verdict {
    enum trend status;
    double ref_time, cmp_time; /* geometric means over the processes */
    double diff;               /* cmp_time / ref_time - 1 */
    double low, high;          /* the interval of diff; infinite before the first look */
};

/* Processes alternate in load order, so they count in twos; an odd last one is left out of the
 * interval. All intervals of a table, at every count, hold together with rule->confidence. */
struct paired_verdict process_times_judge(const double *ref_times, const double *cmp_times,
                                          size_t count, const struct result_pairing *rule);

/* The verdict on a row that will get no more processes. If it is still undecided, it spends the
 * error that was kept for later looks. */
struct paired_verdict process_times_conclude(const double *ref_times, const double *cmp_times,
                                             size_t count, const struct result_pairing *rule);

/* Gives each row of an `ab` result the outcome of both sides' typical times. */
void migrate_process_times(struct arena *arena, struct result *result);

#endif
