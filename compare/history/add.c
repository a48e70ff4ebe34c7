#include "compare/history/add.h"

#include "compare/history/identity.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

struct addition {
    struct adder *adder;
    const struct new_run *run;
    struct arena scratch;
    struct series_keys keys;
    int64_t *repetitions; /* by a row's number in the adder: the cards that have had it so far */
    int64_t run_id, setup_id;
    const char *setup[SETUP_PARTS];
};

static size_t cache_id(struct arena *arena, struct numbered_names *known, const char *name,
                       int64_t id)
{
    size_t number = name_set_add(arena, &known->names, arena_text(arena, name));
    if (number == known->count)
        *ARENA_APPEND(arena, known->ids, known->count) = id;
    return number;
}

static int64_t cached_id(const struct numbered_names *known, const char *name)
{
    size_t number = name_set_find(&known->names, name);
    return number < known->count ? known->ids[number] : 0;
}

/* One scan is quicker than an index that every row would search. */
static void load_row_ids(struct adder *adder)
{
    struct store *store = adder->store;
    sqlite3_stmt *query = store_query(store, "SELECT id, ifnull(key, '') FROM rows", "");
    while (store_next(store, query))
        cache_id(store->arena, &adder->rows, (const char *)sqlite3_column_text(query, 1),
                 sqlite3_column_int64(query, 0));
    adder->knows_rows = true;
}

/* One tracker's "score" may be better when higher and another's when lower, which are two metrics.
 * A stored rate is better when higher, whatever an earlier release took it for. */
static int64_t metric_id(struct addition *addition, const struct metric *metric)
{
    struct adder *adder = addition->adder;
    struct store *store = adder->store;
    struct numbered_names *known = &adder->metrics[metric->higher_is_better];
    int64_t id = cached_id(known, metric->tag);
    if (id)
        return id;
    const bool is_reversed =
        !names_a_rate(metric->name) &&
        STORE_RUN(store, "SELECT 1 FROM metrics WHERE tag = ? AND higher_is_better != ?", "ti",
                  metric->tag, (int64_t)metric->higher_is_better);
    id = STORE_RUN(
        store,
        "INSERT INTO metrics VALUES(NULL, ?, ?, ?, ?) ON CONFLICT(tag) DO UPDATE SET "
        "higher_is_better = excluded.higher_is_better RETURNING id",
        "ttti", arena_format(&addition->scratch, is_reversed ? "%s/reversed" : "%s", metric->tag),
        metric->name, metric->hint, (int64_t)metric->higher_is_better);
    cache_id(store->arena, known, metric->tag, id);
    return id;
}

/* 0 for no name. */
static int64_t name_id(struct adder *adder, const char *name)
{
    struct store *store = adder->store;
    int64_t id = name ? cached_id(&adder->names, name) : 0;
    if (id || !name)
        return id;
    id = STORE_RUN(store, "SELECT id FROM names WHERE name = ?", "t", name);
    id = id ? id : STORE_INSERT(store, "INSERT INTO names VALUES(NULL, ?)", "t", name);
    cache_id(store->arena, &adder->names, name, id);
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
                         const struct result_row *row, struct series_key key)
{
    struct adder *adder = addition->adder;
    size_t number = name_set_find(&adder->rows.names, key.text);
    if (number != NAME_ABSENT)
        return number;
    cJSON *axes = cJSON_CreateObject();
    for (const struct axis_value *axis = row->axes; axis < row->axes + row->axis_count; axis++)
        cJSON_AddStringToObject(axes, axis->name,
                                axis_value_exponent(axis) < 0
                                    ? axis->text
                                    : axis_value_label(&addition->scratch, axis));
    const char *label = row_label(&addition->scratch, row);
    if (key.place > 1)
        label = arena_format(&addition->scratch, "%s%s#%zu", label, *label ? " " : "", key.place);
    char *json = cJSON_PrintUnformatted(axes);
    int64_t id = STORE_INSERT(adder->store, "INSERT INTO rows VALUES(NULL, ?, ?, ?, ?, ?, ?, ?)",
                              "tttttti", benchmark->executable ? benchmark->executable : "",
                              model_of(addition->run->result, row), benchmark->name, label, json,
                              key.text, (int64_t)(row_find(row, row_time_metric(row)) != NULL));
    cJSON_free(json);
    cJSON_Delete(axes);
    return cache_id(adder->store->arena, &adder->rows, key.text, id);
}

static void add_work(struct addition *addition, int64_t row_id, const struct result_row *row)
{
    struct adder *adder = addition->adder;
    for (size_t i = 0; i < row->work_count; i++) {
        const struct work_item *item = &row->work[i];
        STORE_RUN(adder->store,
                  "INSERT INTO work VALUES(?, ?, ?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, ?, "
                  "?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?)",
                  "iiiiiiddddiiiiiiiiiii", addition->run_id, row_id, (int64_t)i,
                  (int64_t)item->kind, name_id(adder, item->name), name_id(adder, item->limited_by),
                  item->count, item->seconds, item->occupancy, item->bytes,
                  (int64_t)item->registers, (int64_t)item->shared_bytes, (int64_t)item->local_bytes,
                  (int64_t)item->grid[0], (int64_t)item->grid[1], (int64_t)item->grid[2],
                  (int64_t)item->block[0], (int64_t)item->block[1], (int64_t)item->block[2],
                  name_id(adder, item->code_hash), (int64_t)item->instructions);
    }
}

static void add_row(struct addition *addition, const struct result_benchmark *benchmark,
                    const struct result_row *row)
{
    struct adder *adder = addition->adder;
    const struct series_key key = next_series_key(&addition->keys, benchmark, row);
    if (!has_points(row))
        return;
    const size_t number = row_number(addition, benchmark, row, key);
    const int64_t repetition = addition->repetitions[number]++;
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
            "iiiiiddiddddd", addition->run_id, row_id, repetition, metric_id(addition, metric),
            setup, each->value, timing->noise, (int64_t)timing->count, timing->min, timing->q1,
            timing->median, timing->q3, timing->max);
    }
    if (!repetition)
        add_work(addition, row_id, row);
    adder->added_rows++;
}

static void add_rows(struct addition *addition)
{
    struct adder *adder = addition->adder;
    const struct result *result = addition->run->result;
    size_t most_rows = adder->rows.count;
    for (size_t b = 0; b < result->benchmark_count; b++)
        most_rows += result->benchmarks[b].row_count;
    addition->repetitions = ARENA_NEW(&addition->scratch, int64_t, most_rows);
    addition->keys = (struct series_keys){.arena = &addition->scratch, .result = result};
    for (size_t b = 0; b < result->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &result->benchmarks[b];
        for (size_t r = 0; r < benchmark->row_count && !adder->store->failed; r++)
            add_row(addition, benchmark, &benchmark->rows[r]);
    }
}

void add_run(struct adder *adder, const struct new_run *run)
{
    struct store *store = adder->store;
    struct addition addition = {.adder = adder, .run = run};
    int64_t commit_id = STORE_RUN(
        store,
        "INSERT INTO commits(name, date, subject) VALUES(?1, ?2, ?3) ON CONFLICT(name) DO UPDATE "
        "SET date = ifnull(date, ?2), subject = ifnull(subject, ?3) RETURNING id",
        "ttt", run->commit, run->commit_date, run->subject);
    addition.run_id = STORE_RUN(
        store, "INSERT OR IGNORE INTO runs VALUES(NULL, ?, ?, ?, ?) RETURNING id", "ittt",
        commit_id, run_digest(&addition.scratch, run->result), run->date, run->result->source);
    adder->known_runs += !addition.run_id;
    adder->added_runs += !!addition.run_id;
    if (addition.run_id && !adder->knows_rows)
        load_row_ids(adder);
    if (addition.run_id)
        add_rows(&addition);
    arena_free(&addition.scratch);
}
