/* What `ab` has seen of its rows, and the answer that follows for each. Pure.
 *
 * evidence_take keeps a side's latest visit. When both sides have had theirs, evidence_pair makes
 * them one pair, and adds the row's spread to its program's pools. Once that is done for all of a
 * program's rows, evidence_answer gives each row's estimate, decision and label. */
#ifndef HARNESS_DRIVER_POLICY_EVIDENCE_H
#define HARNESS_DRIVER_POLICY_EVIDENCE_H

#include "harness/protocol/request.h"
#include "harness/protocol/visit.h"
#include "results/statistics/paired.h"

/* The metrics that can be judged: TIMER_CALL and TIMER_DEVICE. */
enum { AB_METRICS = TIMER_DEVICE + 1 };

/* Starts as {0}. */
struct evidence {
    struct track {
        struct visit_pair *pairs;
        size_t count;
        struct reduction latest[2]; /* by side; a mean of 0 where there is none */
    } tracks[AB_METRICS];
    uint64_t work_hashes[2];
    bool unheld;
    double timer_floor;
};

struct ab_question {
    enum timer metric;
    double budget;                     /* a ratio; INFINITY for none */
    const struct result_pairing *rule; /* its table_rows count every metric of every row */
};

struct ab_answer {
    struct paired_estimate found;
    const struct visit_pair *pairs; /* one for each of its processes */
    bool by_parts;     /* the change in event time was estimated from that in device time */
    double floor;      /* seconds by which two processes differ at most, 19 times in 20; or 0 */
    double resolution; /* for SAME */
    enum decision decision;
    enum trend trend;
};

void evidence_take(struct evidence *evidence, int side, const struct visit *visit);
void evidence_pair(struct arena *arena, struct evidence *evidence,
                   struct spread_pool pools[AB_METRICS]);
/* With no pair for the metric, the answer has no processes. */
struct ab_answer evidence_answer(const struct evidence *evidence,
                                 const struct spread_pool pools[AB_METRICS],
                                 struct ab_question question);

bool evidence_has_same_kernels(const struct evidence *evidence);

#endif
