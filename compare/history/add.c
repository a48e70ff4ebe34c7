#include "compare/history/add.h"

#include "compare/history/identity.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

/* The pattern keeps SQLite from taking a number for a Julian day. */
#define DATE_OF(text)                                                                              \
    "iif(" text " GLOB '[0-9][0-9][0-9][0-9]-*', strftime('%Y-%m-%dT%H:%M:%SZ', " text "), NULL)"

/* How often a row has come up in this run, and where first. */
struct sighting {
    const struct result_row *first;
    int64_t count;
};

struct addition {
    struct adder *adder;
    const struct new_run *run;
    struct arena scratch;
    struct sighting *sightings; /* by a row's number in the adder */
    int64_t run_id, setup_id;
    const char *setup[SETUP_PARTS];
};

bool is_date(struct store *store, const char *text)
{
    return STORE_RUN(store, "SELECT " DATE_OF("?1") " IS NOT NULL", "t", text);
}

static size_t remember(struct arena *arena, struct numbered_names *known, const char *name,
                       int64_t id)
{
    size_t number = name_set_add(arena, &known->names, arena_text(arena, name));
    if (number == known->count)
        *ARENA_APPEND(arena, known->ids, known->count) = id;
    return number;
}

static int64_t recall(const struct numbered_names *known, const char *name)
{
    size_t number = name_set_find(&known->names, name);
    return number < known->count ? known->ids[number] : 0;
}

/* One scan is quicker than an index that every row would search. */
static void learn_rows(struct adder *adder)
{
    struct store *store = adder->store;
    sqlite3_stmt *query = store_query(store, "SELECT id, ifnull(key, '') FROM rows", "");
    while (store_next(store, query))
        remember(store->arena, &adder->rows, (const char *)sqlite3_column_text(query, 1),
                 sqlite3_column_int64(query, 0));
    adder->knows_rows = true;
}

static int64_t metric_id(struct adder *adder, const struct metric *metric)
{
    struct store *store = adder->store;
    int64_t id = recall(&adder->metrics, metric->tag);
    if (id)
        return id;
    id = STORE_RUN(store,
                   "INSERT INTO metrics VALUES(NULL, ?, ?, ?, ?) ON CONFLICT(tag) DO UPDATE SET "
                   "higher_is_better = excluded.higher_is_better RETURNING id",
                   "ttti", metric->tag, metric->name, metric->hint,
                   (int64_t)metric->higher_is_better);
    remember(store->arena, &adder->metrics, metric->tag, id);
    return id;
}

/* 0 for no name. */
static int64_t name_id(struct adder *adder, const char *name)
{
    struct store *store = adder->store;
    int64_t id = name ? recall(&adder->names, name) : 0;
    if (id || !name)
        return id;
    id = STORE_RUN(store, "SELECT id FROM names WHERE name = ?", "t", name);
    id = id ? id : STORE_INSERT(store, "INSERT INTO names VALUES(NULL, ?)", "t", name);
    remember(store->arena, &adder->names, name, id);
    return id;
}

static int64_t setup_id(struct addition *addition, const struct result_benchmark *benchmark,
                        const struct result_row *row)
{
    struct store *store = addition->adder->store;
    const struct result *result = addition->run->result;
    const struct result_device *device = result_find_device(result, row->device);
    const char *parts[SETUP_PARTS] = {
        [SETUP_DRIVER] = device ? result->driver : NULL,
        [SETUP_COMPILER] = benchmark->build.compiler,
        [SETUP_FLAGS] = benchmark->build.flags,
        [SETUP_CCCL] = benchmark->build.cccl,
        [SETUP_CARD] = row->gpu_uuid || !device ? row->gpu_uuid : device->uuid,
        [SETUP_CPU] = result->cpu,
        [SETUP_CACHE_MODE] = result->cache_mode,
    };
    if (addition->setup_id && !memcmp(parts, addition->setup, sizeof parts))
        return addition->setup_id;
    memcpy(addition->setup, parts, sizeof parts);
#define PARTS "ttttttt", parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]
    int64_t id = STORE_RUN(store,
                           "SELECT id FROM setups WHERE (driver, compiler, flags, cccl, card, cpu, "
                           "cache_mode) IS (?, ?, ?, ?, ?, ?, ?)",
                           PARTS);
    if (!id)
        id = STORE_INSERT(store, "INSERT INTO setups VALUES(NULL, ?, ?, ?, ?, ?, ?, ?)", PARTS);
#undef PARTS
    return addition->setup_id = id;
}

static size_t row_number(struct addition *addition, const struct result_benchmark *benchmark,
                         const struct result_row *row, const char *key)
{
    struct adder *adder = addition->adder;
    size_t number = name_set_find(&adder->rows.names, key);
    if (number != NAME_ABSENT)
        return number;
    cJSON *axes = cJSON_CreateObject();
    for (const struct axis_value *axis = row->axes; axis < row->axes + row->axis_count; axis++)
        cJSON_AddStringToObject(axes, axis->name,
                                axis_value_exponent(axis) < 0
                                    ? axis->text
                                    : axis_value_label(&addition->scratch, axis));
    char *json = cJSON_PrintUnformatted(axes);
    int64_t id = STORE_INSERT(adder->store, "INSERT INTO rows VALUES(NULL, ?, ?, ?, ?, ?, ?, ?)",
                              "tttttti", benchmark->executable ? benchmark->executable : "",
                              model_of(addition->run->result, row), benchmark->name,
                              row_label(&addition->scratch, row), json, key,
                              (int64_t)(row_find(row, row_time_metric(row)) != NULL));
    cJSON_free(json);
    cJSON_Delete(axes);
    return remember(adder->store->arena, &adder->rows, key, id);
}

/* The strings "1.1" and "1.10" are one number, but two rows where one result has both. */
static size_t find_row(struct addition *addition, const struct result_benchmark *benchmark,
                       const struct result_row *row)
{
    struct arena *arena = &addition->scratch;
    const struct new_run *run = addition->run;
    size_t number =
        row_number(addition, benchmark, row, series_key(arena, run->result, benchmark, row, false));
    const struct result_row *first = addition->sightings[number].first;
    if (!first)
        return number;
    const char *key = series_key(arena, run->result, benchmark, row, true);
    if (!strcmp(key, series_key(arena, run->result, benchmark, first, true)))
        return number;
    return row_number(addition, benchmark, row, arena_format(arena, "=%s", key));
}

static void add_work(struct addition *addition, int64_t row_id, const struct result_row *row)
{
    struct adder *adder = addition->adder;
    for (size_t i = 0; i < row->work_count; i++) {
        const struct work_item *item = &row->work[i];
        STORE_RUN(adder->store,
                  "INSERT INTO work VALUES(?, ?, ?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, ?, "
                  "?, ?, ?, ?, ?, ?, ?, ?)",
                  "iiiiiiddddiiiiiiiii", addition->run_id, row_id, (int64_t)i, (int64_t)item->kind,
                  name_id(adder, item->name), name_id(adder, item->limited_by), item->count,
                  item->seconds, item->occupancy, item->bytes, (int64_t)item->registers,
                  (int64_t)item->shared_bytes, (int64_t)item->local_bytes, (int64_t)item->grid[0],
                  (int64_t)item->grid[1], (int64_t)item->grid[2], (int64_t)item->block[0],
                  (int64_t)item->block[1], (int64_t)item->block[2]);
    }
}

static void add_row(struct addition *addition, const struct result_benchmark *benchmark,
                    const struct result_row *row)
{
    struct adder *adder = addition->adder;
    size_t number = find_row(addition, benchmark, row);
    struct sighting *sighting = &addition->sightings[number];
    int64_t row_id = adder->rows.ids[number];
    int64_t setup = setup_id(addition, benchmark, row);
    for (const struct measurement *each = row->measurements; each; each = each->next) {
        const struct metric *metric = each->metric;
        if (each->text || !isfinite(each->value) || (metric->hidden && metric != METRIC(SCRATCH)))
            continue;
        const struct timing *timing = each->timing ? each->timing : &unknown_timing;
        STORE_RUN(
            adder->store,
            "INSERT OR IGNORE INTO points VALUES(?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?)",
            "iiiiiddiddddd", addition->run_id, row_id, sighting->count, metric_id(adder, metric),
            setup, each->value, timing->noise, (int64_t)timing->count, timing->min, timing->q1,
            timing->median, timing->q3, timing->max);
    }
    if (!sighting->count++) {
        sighting->first = row;
        add_work(addition, row_id, row);
    }
    adder->added_rows++;
}

static void add_rows(struct addition *addition)
{
    struct adder *adder = addition->adder;
    const struct result *result = addition->run->result;
    size_t most_rows = adder->rows.count;
    for (size_t b = 0; b < result->benchmark_count; b++)
        most_rows += result->benchmarks[b].row_count;
    addition->sightings = ARENA_NEW(&addition->scratch, struct sighting, most_rows);
    for (size_t b = 0; b < result->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &result->benchmarks[b];
        for (size_t r = 0; r < benchmark->row_count && !adder->store->failed; r++)
            if (has_points(&benchmark->rows[r]))
                add_row(addition, benchmark, &benchmark->rows[r]);
    }
}

void add_run(struct adder *adder, const struct new_run *run)
{
    struct store *store = adder->store;
    struct addition addition = {.adder = adder, .run = run};
    int64_t commit_id = STORE_RUN(
        store,
        "INSERT INTO commits VALUES(NULL, ?1, ?2, nullif(?3, 0), NULL) ON CONFLICT(name) DO UPDATE "
        "SET tag = ifnull(?2, tag), ancestors = ifnull(nullif(?3, 0), ancestors) RETURNING id",
        "tti", run->commit, run->tag, run->ancestors);
    addition.run_id = STORE_RUN(
        store,
        "INSERT OR IGNORE INTO runs VALUES(NULL, ?1, ?2, " DATE_OF("?3") ", ?4) RETURNING id",
        "ittt", commit_id, run_digest(&addition.scratch, run->result), run->date,
        run->result->source);
    adder->known_runs += !addition.run_id;
    adder->added_runs += !!addition.run_id;
    if (addition.run_id && !adder->knows_rows)
        learn_rows(adder);
    if (addition.run_id)
        add_rows(&addition);
    arena_free(&addition.scratch);
}
