/* The verdict on a row whose two sides were timed together in several processes. */
#ifndef COMPARE_PAIRED_PAIRED_H
#define COMPARE_PAIRED_PAIRED_H

#include "results/result.h"

/* Fewer processes than this give no interval. */
enum { PAIRED_FIRST_LOOK = 6 };

enum paired_status { PAIRED_UNDECIDED, PAIRED_SAME, PAIRED_FAST, PAIRED_SLOW };

struct paired_verdict {
    enum paired_status status;
    double ref_time, cmp_time; /* geometric means over the processes */
    double diff;               /* cmp_time / ref_time - 1 */
    double low, high;          /* the interval of diff; infinite before the first look */
};

/* Processes alternate in load order, so they count in twos; an odd last one is left out of the
 * interval. All intervals of a table, at every count, hold together with rule->confidence. */
struct paired_verdict paired_judge(const double *ref_times, const double *cmp_times, size_t count,
                                   const struct result_pairing *rule);

/* The verdict on a row that will get no more processes. If it is still undecided, it spends the
 * error that was kept for later looks. */
struct paired_verdict paired_conclude(const double *ref_times, const double *cmp_times,
                                      size_t count, const struct result_pairing *rule);

/* The two-sided critical value of Student's t, for even degrees of freedom. */
double student_t_critical(double tail_probability, size_t degrees);

#endif
