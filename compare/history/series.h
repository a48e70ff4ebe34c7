/* Reads a store: all but the points at once, and those one series at a time. */
#ifndef COMPARE_HISTORY_SERIES_H
#define COMPARE_HISTORY_SERIES_H

#include "compare/history/store.h"
#include "results/result.h"

struct stored_commit {
    const char *name, *tag; /* the tag may be NULL */
};

struct stored_run {
    int64_t id;
    size_t commit;
    const char *digest, *date; /* the date may be NULL */
};

/* These three start with their id, by which they are sorted. */
struct stored_setup {
    int64_t id;
    const char *parts[SETUP_PARTS];
};

struct stored_metric {
    int64_t id;
    const struct metric *metric;
};

struct stored_row {
    int64_t id;
    const char *executable, *gpu, *benchmark, *label, *axes, *key; /* none is NULL */
    bool has_time;
};

struct history {
    struct store store;
    struct stored_commit *commits; /* oldest first, as are the runs */
    struct stored_run *runs;
    struct stored_setup *setups;
    struct stored_metric *metrics;
    struct stored_row *rows;
    size_t commit_count, run_count, setup_count, metric_count, row_count;
};

struct point {
    double value; /* the mean, where a run holds the row more than once */
    uint32_t run, setup, repetitions;
};

struct stored_series {
    const struct stored_row *row;
    const struct metric *metric;
    struct point *points; /* oldest first */
    size_t count;
};

/* Ends with store_close(&history->store, true), which tells whether all reading went well. */
bool history_open(struct history *history, struct arena *arena, const char *path,
                  struct error *error);

/* The points last until the visitor returns. */
struct series_reader {
    const bool *runs, *series; /* which are wanted, the latter by row and metric; NULL for all */
    void (*visit)(void *context, const struct stored_series *series);
    void *context;
};

/* In the order of the rows. */
void history_read(struct history *history, const struct series_reader *reader);

/* A measured row with these axes, and nothing else. */
struct result_row stored_axes(struct arena *arena, const struct stored_row *row);

struct timing load_timing(struct history *history, size_t run, const struct stored_row *stored,
                          const struct metric *metric);
void load_work(struct history *history, struct arena *arena, size_t run,
               const struct stored_row *stored, struct result_row *row);

/* Its tag, or its name with a hash cut short. */
const char *commit_label(struct arena *arena, const struct stored_commit *commit);

/* As benchmark_full_name. */
const char *stored_title(struct arena *arena, const struct stored_row *row);

#endif
