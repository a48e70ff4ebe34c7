/* Writes runs into a store. */
#ifndef COMPARE_HISTORY_ADD_H
#define COMPARE_HISTORY_ADD_H

#include "compare/history/store.h"
#include "results/result.h"

struct new_run {
    const struct result *result;
    const char *commit; /* git's full hash, or any name */
    /* These may be NULL. Dates are as date.h gives them. */
    const char *commit_date, *subject;
    const char *date; /* of the measuring */
};

struct numbered_names {
    struct name_set names;
    int64_t *ids;
    size_t count;
};

/* Starts as {.store = ...}. */
struct adder {
    struct store *store;
    struct numbered_names rows, names;
    struct numbered_names metrics[2]; /* by whether higher is better */
    bool knows_rows;
    size_t added_runs, known_runs, added_rows;
};

/* A run that the commit already has is passed over. */
void add_run(struct adder *adder, const struct new_run *run);

#endif
