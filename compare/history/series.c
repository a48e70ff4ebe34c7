#include "compare/history/series.h"

#include "results/reading.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Points are stored by run but are read by series, so this many rows are transposed at a time. */
enum { ROWS_AT_ONCE = 1024, SHORT_HASH_DIGITS = 12 };

static const char *text_or_empty(struct store *store, sqlite3_stmt *query, int column)
{
    const char *text = column_text(store->arena, query, column);
    return text ? text : "";
}

static void load_runs(struct history *history)
{
    struct store *store = &history->store;
    sqlite3_stmt *query =
        store_query(store,
                    "SELECT commits.id, name, ifnull(commits.date, runs.date), runs.id, digest, "
                    "runs.date, subject FROM runs JOIN commits ON commits.id = commit_id ORDER BY "
                    "position, commits.id, runs.date, runs.id",
                    "");
    for (int64_t last = 0; store_next(store, query); last = sqlite3_column_int64(query, 0)) {
        if (!history->commit_count || sqlite3_column_int64(query, 0) != last)
            *ARENA_APPEND(store->arena, history->commits, history->commit_count) =
                (struct stored_commit){.name = text_or_empty(store, query, 1),
                                       .date = column_text(store->arena, query, 2),
                                       .subject = column_text(store->arena, query, 6)};
        *ARENA_APPEND(store->arena, history->runs, history->run_count) = (struct stored_run){
            sqlite3_column_int64(query, 3), history->commit_count - 1,
            text_or_empty(store, query, 4), column_text(store->arena, query, 5)};
    }
}

static void load_setups(struct history *history)
{
    struct store *store = &history->store;
    sqlite3_stmt *query = store_query(store, "SELECT * FROM setups ORDER BY id", "");
    while (store_next(store, query)) {
        struct stored_setup *setup =
            ARENA_APPEND(store->arena, history->setups, history->setup_count);
        setup->id = sqlite3_column_int64(query, 0);
        for (int part = 0; part < SETUP_PARTS; part++)
            setup->parts[part] = column_text(store->arena, query, part + 1);
    }
}

static const struct metric *read_metric(struct store *store, sqlite3_stmt *query)
{
    struct metric summary = {.tag = text_or_empty(store, query, 1),
                             .name = text_or_empty(store, query, 2),
                             .hint = column_text(store->arena, query, 3)};
    for (size_t i = 0; i < KNOWN_METRICS; i++)
        if (!strcmp(known_metrics[i].tag, summary.tag))
            return &known_metrics[i];
    struct metric_set set = {0};
    struct metric *metric = ARENA_NEW(store->arena, struct metric, 1);
    *metric = *metric_of_summary(store->arena, &set, summary);
    metric->higher_is_better |= sqlite3_column_int(query, 4) != 0;
    return metric;
}

bool history_open(struct history *history, struct arena *arena, const char *path,
                  struct error *error)
{
    *history = (struct history){0};
    struct store *store = &history->store;
    if (!store_open(store, arena, path, false, error))
        return false;
    history->graph = graph_load(store);
    load_runs(history);
    load_setups(history);
    sqlite3_stmt *query = store_query(store, "SELECT * FROM metrics ORDER BY id", "");
    while (store_next(store, query))
        *ARENA_APPEND(arena, history->metrics, history->metric_count) =
            (struct stored_metric){sqlite3_column_int64(query, 0), read_metric(store, query)};
    query = store_query(store, "SELECT * FROM rows ORDER BY id", "");
    while (store_next(store, query))
        *ARENA_APPEND(arena, history->rows, history->row_count) =
            (struct stored_row){sqlite3_column_int64(query, 0), text_or_empty(store, query, 1),
                                text_or_empty(store, query, 2), text_or_empty(store, query, 3),
                                text_or_empty(store, query, 4), text_or_empty(store, query, 5),
                                text_or_empty(store, query, 6), sqlite3_column_int(query, 7)};
    if (!history->run_count)
        store_fail(store, "the store holds no runs");
    return !store->failed || store_close(store, false);
}

void history_keep_runs(struct history *history, const size_t *runs, size_t count)
{
    const struct stored_commit *all_commits = history->commits;
    const struct stored_run *all_runs = history->runs;
    history->commits = ARENA_NEW(history->store.arena, struct stored_commit, count);
    history->runs = ARENA_NEW(history->store.arena, struct stored_run, count);
    history->commit_count = 0;
    history->run_count = count;
    for (size_t i = 0; i < count; i++) {
        const size_t commit = all_runs[runs[i]].commit;
        if (!i || commit != all_runs[runs[i - 1]].commit)
            history->commits[history->commit_count++] = all_commits[commit];
        history->runs[i] = all_runs[runs[i]];
        history->runs[i].commit = history->commit_count - 1;
    }
}

static int order_ids(const void *one, const void *other)
{
    return (*(const int64_t *)one > *(const int64_t *)other) -
           (*(const int64_t *)one < *(const int64_t *)other);
}

/* The place of the item with the id in this column; `count` if there is none. */
static size_t place_of(sqlite3_stmt *query, int column, const void *items, size_t count,
                       size_t size)
{
    int64_t id = sqlite3_column_int64(query, column);
    const char *found = count ? bsearch(&id, items, count, size, order_ids) : NULL;
    return found ? (size_t)(found - (const char *)items) / size : count;
}

struct row_batch {
    struct arena arena;
    const struct stored_row *rows;
    size_t row_count;
    struct stored_series *series; /* by row, then metric */
};

static void add_point(struct arena *arena, struct stored_series *series, struct point point)
{
    struct point *last = series->count ? &series->points[series->count - 1] : NULL;
    if (last && last->run == point.run) {
        double share = 1.0 / ++last->repetitions;
        last->value = last->value * (1 - share) + point.value * share;
    } else if (isfinite(point.value)) {
        *ARENA_APPEND(arena, series->points, series->count) = point;
    }
}

static void read_run(struct history *history, const struct series_reader *reader,
                     struct row_batch *batch, size_t run)
{
    struct store *store = &history->store;
    sqlite3_stmt *query = store_query(
        store,
        "SELECT row_id, metric_id, setup_id, value FROM "
        "points WHERE run_id = ? AND row_id BETWEEN ? AND ? ORDER BY row_id",
        "iii", history->runs[run].id, batch->rows[0].id, batch->rows[batch->row_count - 1].id);
    for (size_t row = 0; store_next(store, query);) {
        const int64_t id = sqlite3_column_int64(query, 0);
        while (batch->rows[row].id < id && row + 1 < batch->row_count)
            row++;
        size_t metric =
            place_of(query, 1, history->metrics, history->metric_count, sizeof *history->metrics);
        if (batch->rows[row].id != id || metric == history->metric_count)
            continue;
        const size_t place = row * history->metric_count + metric;
        if (reader->series &&
            !reader->series[(size_t)(batch->rows - history->rows) * history->metric_count + place])
            continue;
        struct stored_series *series = &batch->series[place];
        series->row = &batch->rows[row];
        series->metric = history->metrics[metric].metric;
        size_t setup =
            place_of(query, 2, history->setups, history->setup_count, sizeof *history->setups);
        if (setup < history->setup_count)
            add_point(&batch->arena, series,
                      (struct point){column_real(query, 3), (uint32_t)run, (uint32_t)setup, 1});
    }
}

void history_read(struct history *history, const struct series_reader *reader)
{
    for (size_t first = 0; first < history->row_count; first += ROWS_AT_ONCE) {
        size_t left = history->row_count - first;
        struct row_batch batch = {.rows = history->rows + first,
                                  .row_count = left < ROWS_AT_ONCE ? left : ROWS_AT_ONCE};
        size_t count = batch.row_count * history->metric_count;
        batch.series = ARENA_NEW(&batch.arena, struct stored_series, count);
        for (size_t run = 0; run < history->run_count; run++)
            read_run(history, reader, &batch, run);
        for (size_t i = 0; i < count && !history->store.failed; i++)
            if (batch.series[i].count)
                reader->visit(reader->context, &batch.series[i]);
        arena_free(&batch.arena);
    }
}

struct result_row stored_axes(struct arena *arena, const struct stored_row *row)
{
    struct arena scratch = {0};
    struct result_benchmark holder = {0};
    struct result_row named = *result_add_row(&scratch, &holder);
    arena_free(&scratch);
    cJSON *axes = cJSON_Parse(row->axes);
    for (const cJSON *axis = axes ? axes->child : NULL; axis; axis = axis->next)
        if (axis->string && axis->valuestring)
            *ARENA_APPEND(arena, named.axes, named.axis_count) =
                axis_value_from_text(arena, arena_text(arena, axis->string), axis->valuestring);
    cJSON_Delete(axes);
    return named;
}

struct timing load_timing(struct history *history, size_t run, const struct stored_row *stored,
                          const struct metric *metric)
{
    struct timing timing = unknown_timing;
    sqlite3_stmt *query = store_query(
        &history->store,
        "SELECT value, noise, min, q1, median, q3, max, samples FROM points JOIN metrics ON "
        "metrics.id = metric_id WHERE run_id = ? AND row_id = ? AND repetition = 0 AND tag = ?",
        "iit", history->runs[run].id, stored->id, metric->tag);
    while (store_next(&history->store, query))
        timing = (struct timing){column_real(query, 0),
                                 column_real(query, 1),
                                 column_real(query, 2),
                                 column_real(query, 3),
                                 column_real(query, 4),
                                 column_real(query, 5),
                                 column_real(query, 6),
                                 (uint64_t)sqlite3_column_int64(query, 7),
                                 NULL};
    return timing;
}

void load_work(struct history *history, struct arena *arena, size_t run,
               const struct stored_row *stored, struct result_row *row)
{
    struct store *store = &history->store;
    sqlite3_stmt *query = store_query(
        store,
        "SELECT kind, (SELECT name FROM names WHERE id = name_id), (SELECT name FROM names WHERE "
        "id = limit_id), count, seconds, occupancy, bytes, registers, shared_bytes, local_bytes, "
        "grid_x, grid_y, grid_z, block_x, block_y, block_z, (SELECT name FROM names WHERE id = "
        "code_id), instructions FROM work WHERE run_id = ? AND row_id = ? AND kind BETWEEN 0 AND ? "
        "ORDER BY place",
        "iii", history->runs[run].id, stored->id, (int64_t)WORK_WAIT);
    while (store_next(store, query)) {
        struct work_item *item = ARENA_APPEND(arena, row->work, row->work_count);
        int column = 0;
        item->kind = (enum work_kind)sqlite3_column_int(query, column++);
        item->name = column_text(arena, query, column++);
        item->limited_by = column_text(arena, query, column++);
        item->count = column_real(query, column++);
        item->seconds = column_real(query, column++);
        item->occupancy = column_real(query, column++);
        item->bytes = column_real(query, column++);
        item->registers = (unsigned)sqlite3_column_int64(query, column++);
        item->shared_bytes = (uint64_t)sqlite3_column_int64(query, column++);
        item->local_bytes = (uint64_t)sqlite3_column_int64(query, column++);
        for (size_t i = 0; i < COUNT_OF(item->grid); i++)
            item->grid[i] = (unsigned)sqlite3_column_int64(query, column++);
        for (size_t i = 0; i < COUNT_OF(item->block); i++)
            item->block[i] = (unsigned)sqlite3_column_int64(query, column++);
        item->code_hash = column_text(arena, query, column++);
        item->instructions = (unsigned)sqlite3_column_int64(query, column++);
    }
}

const char *commit_day(struct arena *arena, const struct stored_commit *commit)
{
    return commit->date ? arena_text_n(arena, commit->date, strcspn(commit->date, "T")) : "";
}

const char *commit_label(struct arena *arena, const struct stored_commit *commit)
{
    if (commit->tag)
        return commit->tag;
    return is_commit_hash(commit->name) ? arena_text_n(arena, commit->name, SHORT_HASH_DIGITS)
                                        : commit->name;
}

const char *stored_title(struct arena *arena, const struct stored_row *row)
{
    return *row->executable ? arena_format(arena, "%s/%s", row->executable, row->benchmark)
                            : row->benchmark;
}
