/* Reads a store. history_open loads all but the points, follow.h narrows that to one line of
 * commits, and history_read then visits the line's series one at a time, so that memory does not
 * grow with the number of runs. store_close ends the reading, and tells whether it all went well.
 */
#ifndef COMPARE_HISTORY_SERIES_H
#define COMPARE_HISTORY_SERIES_H

#include "compare/history/graph.h"
#include "results/result.h"

struct stored_commit {
    const char *name;
    const char *tag, *date, *subject; /* each may be NULL */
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
    struct graph graph;
    const char *line;              /* the branch that is followed; NULL where git knew no commit */
    size_t commits_elsewhere;      /* those that have runs, but are not on that line */
    struct stored_commit *commits; /* oldest first, as are the runs */
    struct stored_run *runs;
    struct stored_setup *setups;
    struct stored_metric *metrics;
    struct stored_row *rows;
    size_t commit_count, run_count, setup_count, metric_count, row_count;
};

struct point {
    double value; /* the mean, where a run has the row on several cards */
    uint32_t run, setup, repetitions;
};

struct stored_series {
    const struct stored_row *row;
    const struct metric *metric;
    struct point *points; /* oldest first */
    size_t count;
};

bool history_open(struct history *history, struct arena *arena, const char *path,
                  struct error *error);

/* Keeps these runs in this order, and their commits. A commit's runs must be adjacent. */
void history_keep_runs(struct history *history, const size_t *runs, size_t count);

/* The points last until the visitor returns. */
struct series_reader {
    const bool *series; /* which are wanted, by row and then by metric; NULL for all */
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

/* "2026-12-31", or "" where the date is unknown. */
const char *commit_day(struct arena *arena, const struct stored_commit *commit);

/* Its tag, or its name with a hash cut short. */
const char *commit_label(struct arena *arena, const struct stored_commit *commit);

static inline const struct metric *stored_time_metric(const struct stored_row *row)
{
    return *row->gpu ? METRIC(GPU_TIME) : METRIC(CPU_TIME);
}

/* As benchmark_full_name. */
const char *stored_title(struct arena *arena, const struct stored_row *row);

#endif
