/* What every report says once about a whole comparison, as plain text. */
#ifndef COMPARE_FACTS_H
#define COMPARE_FACTS_H

#include "compare/comparison.h"

/* The code that one side measured. */
struct side_commit {
    const char *commit; /* NULL unless all of the side's files name the same one */
    bool uncommitted;
};

struct side_commit side_commit(const struct comparison *comparison, bool of_ref);

/* The least and the greatest resolution of the paired rows, or NAN. */
struct resolutions {
    double least, most;
    bool follow_budgets; /* some row is SAME within more than its budget */
};

struct resolutions find_resolutions(const struct comparison *comparison);

enum { FACT_KERNELS, FACT_COMMITS, FACT_RULE, FACT_UNCHECKED, FACT_KINDS };

/* Each is one or more whole sentences, or "" where there is nothing to say. */
struct facts {
    const char *texts[FACT_KINDS];
};

struct facts state_facts(struct arena *arena, const struct comparison *comparison);

#endif
