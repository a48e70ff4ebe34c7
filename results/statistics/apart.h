/* How two runs differ that were made apart, each in one process, from their summaries alone. */
#ifndef RESULTS_STATISTICS_APART_H
#define RESULTS_STATISTICS_APART_H

#include "results/statistics/summary.h"

/* Two processes, or two builds of the same code, may differ by this for no reason. */
#define PROCESS_SHARE 0.01

/* The timing less its slowest sample, where that one holds most of all the scatter: a stall strikes
 * once, and a slow path again and again. Otherwise as it is. */
struct timing without_lone_stall(struct timing timing);

/* How far cmp / ref - 1 may be off, by chance and by what any two processes differ. `offset` is the
 * fixed part of that, in the timings' unit. NAN where too little is known. */
double doubt_of_means(const struct timing *ref, const struct timing *cmp, double offset);
double doubt_of_medians(const struct timing *ref, const struct timing *cmp, double offset);

#endif
