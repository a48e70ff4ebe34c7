/* Writes runs into a store. */
#ifndef COMPARE_HISTORY_ADD_H
#define COMPARE_HISTORY_ADD_H

#include "compare/history/store.h"
#include "results/result.h"

struct new_run {
    const struct result *result;
    const char *commit; /* git's full hash, or any name */
    const char *tag;    /* another name of the commit, or NULL */
    int64_t ancestors;  /* of the commit, itself included; 0 where git cannot tell */
    const char *date;   /* or NULL */
};

struct numbered_names {
    struct name_set names;
    int64_t *ids;
    size_t count;
};

/* Starts as {.store = ...}. */
struct adder {
    struct store *store;
    struct numbered_names rows, metrics, names;
    bool knows_rows;
    size_t added_runs, known_runs, added_rows;
};

/* Whether the store would understand this date: ISO 8601, with or without a time and a zone. */
bool is_date(struct store *store, const char *text);

/* A run that the commit already has is passed over. */
void add_run(struct adder *adder, const struct new_run *run);

#endif
