#include "compare/history/reference.h"

#include "compare/history/follow.h"
#include "compare/history/identity.h"
#include "compare/history/recent.h"
#include "results/read.h"

#include <math.h>
#include <string.h>

/* The reference of one of the candidate's files. */
struct stored_side {
    const struct result *cmp;
    struct result ref;
    struct name_set titles; /* of its benchmarks */
};

struct baseline {
    struct arena *arena;
    const struct level_choice *choice;
    struct history history;

    /* What the candidate holds. */
    struct stored_side *sides;
    struct name_set titles, models, digests, measured_keys;
    size_t *side_of_title;
    size_t side_count, title_count;
    const char *own_commit; /* the stored name of the commit that it measured, or NULL */

    size_t *newest_commits; /* by model: the newest commit with a run on it, or NAME_ABSENT */

    /* The row whose series are being read. It has no place in the reference without a time. */
    const struct stored_row *stored;
    struct result_row row;
    const struct stored_setup *setup;
    size_t row_count;
};

static void add_side(struct baseline *baseline, const struct result *cmp, const char *source)
{
    struct arena *arena = baseline->arena;
    struct series_keys keys = {.arena = arena, .result = cmp};
    *ARENA_APPEND(arena, baseline->sides, baseline->side_count) =
        (struct stored_side){.cmp = cmp,
                             .ref = {.source = source,
                                     .devices = cmp->devices,
                                     .device_count = cmp->device_count,
                                     .timeout = NAN}};
    name_set_add(arena, &baseline->digests, run_digest(arena, cmp));
    for (const struct result_benchmark *each = cmp->benchmarks;
         each < cmp->benchmarks + cmp->benchmark_count; each++) {
        if (name_set_add(arena, &baseline->titles, benchmark_full_name(arena, each)) ==
            baseline->title_count)
            *ARENA_APPEND(arena, baseline->side_of_title, baseline->title_count) =
                baseline->side_count - 1;
        for (const struct result_row *row = each->rows; row < each->rows + each->row_count; row++) {
            const char *key = next_series_key(&keys, each, row).text;
            name_set_add(arena, &baseline->models, model_of(cmp, row));
            if (has_points(row))
                name_set_add(arena, &baseline->measured_keys, key);
        }
    }
}

static bool is_candidate(const struct baseline *baseline, const struct stored_run *run)
{
    return name_set_find(&baseline->digests, run->digest) != NAME_ABSENT;
}

/* Leaves in the history only the runs that may count. */
static void choose_runs(struct baseline *baseline)
{
    struct history *history = &baseline->history;
    const struct level_choice *choice = baseline->choice;
    const struct result *cmp = baseline->sides->cmp;
    const char *measured = cmp->commit;
    for (const struct stored_run *run = history->runs; run < history->runs + history->run_count;
         run++)
        if (is_candidate(baseline, run))
            measured = history->commits[run->commit].name;
    const char *named = choice->at ? choice->at : choice->branch;
    const char *tip = history_locate(history, choice->read_git, named ? named : measured);
    if (!tip && choice->branch)
        store_fail(&history->store, "it knows no branch %s", choice->branch);
    for (size_t i = 0; choice->at && i < baseline->side_count; i++)
        baseline->sides[i].ref.commit = tip;
    if (!choice->at) {
        baseline->own_commit = cmp->uncommitted ? NULL : measured;
        history_follow(history, tip, named ? named : "the candidate's line");
    }

    size_t *runs = ARENA_NEW(baseline->arena, size_t, history->run_count);
    size_t count = 0;
    for (size_t i = 0; i < history->run_count; i++)
        if (choice->at ? tip && !strcmp(history->commits[history->runs[i].commit].name, tip)
                       : !is_candidate(baseline, &history->runs[i]))
            runs[count++] = i;
    history_keep_runs(history, runs, count);
}

static const char *line_words(const struct baseline *baseline)
{
    const char *line = baseline->history.line;
    return line ? arena_format(baseline->arena, " along %s", line) : "";
}

/* A GPU model with no stored runs is an error, since all its rows would pass as new. Host rows with
 * no runs may be new beside a GPU's. */
static void find_newest_commits(struct baseline *baseline)
{
    struct history *history = &baseline->history;
    const char *at = baseline->choice->at;
    baseline->newest_commits = ARENA_NEW(baseline->arena, size_t, baseline->models.count);
    for (size_t i = 0; i < baseline->models.count; i++) {
        const char *model = baseline->models.names[i];
        size_t left = history->run_count;
        while (left && !STORE_RUN(&history->store,
                                  "SELECT 1 FROM points JOIN rows ON rows.id = row_id WHERE "
                                  "run_id = ? AND gpu = ? LIMIT 1",
                                  "it", history->runs[left - 1].id, model))
            left--;
        baseline->newest_commits[i] = left ? history->runs[left - 1].commit : NAME_ABSENT;
        if (!left && (*model || baseline->models.count == 1))
            store_fail(&history->store, "it has no %s%s on %s%s", at ? "run of " : "other run",
                       at ? at : "", *model ? model : "the CPU", line_words(baseline));
    }
}

static struct result_benchmark *benchmark_for(struct baseline *baseline, struct stored_side *side,
                                              const struct stored_row *row, const char *title)
{
    const size_t number = name_set_add(baseline->arena, &side->titles, title);
    if (number == side->ref.benchmark_count)
        result_add_benchmark(baseline->arena, &side->ref, row->benchmark)->executable =
            *row->executable ? row->executable : NULL;
    return &side->ref.benchmarks[number];
}

/* Adds the row to the reference, once for each of the candidate's cards of that model. */
static void finish_row(struct baseline *baseline)
{
    if (!baseline->setup)
        return;
    const char *const *setup = baseline->setup->parts;
    const char *title = stored_title(baseline->arena, baseline->stored);
    const size_t known = name_set_find(&baseline->titles, title);
    struct stored_side *side =
        &baseline->sides[known == NAME_ABSENT ? 0 : baseline->side_of_title[known]];
    struct result_benchmark *benchmark = benchmark_for(baseline, side, baseline->stored, title);
    benchmark->build = (struct result_build){
        .compiler = setup[SETUP_COMPILER], .flags = setup[SETUP_FLAGS], .cccl = setup[SETUP_CCCL]};
    side->ref.driver = setup[SETUP_DRIVER];
    side->ref.cache_mode = setup[SETUP_CACHE_MODE];

    struct result_row row = baseline->row;
    const size_t rows_before = benchmark->row_count;
    row.gpu_uuid = setup[SETUP_CARD];
    for (size_t i = 0; i < side->cmp->device_count; i++) {
        row.device = side->cmp->devices[i].id;
        if (!strcmp(model_of(side->cmp, &row), baseline->stored->gpu))
            *result_add_row(baseline->arena, benchmark) = row;
    }
    row.device = NO_DEVICE;
    if (benchmark->row_count == rows_before)
        *result_add_row(baseline->arena, benchmark) = row;
    baseline->row_count++;
    baseline->setup = NULL;
}

/* A row that the newest commit lacks has left the suite, unless the candidate has it again. */
static bool is_current(const struct baseline *baseline, const struct stored_series *series)
{
    const size_t model = name_set_find(&baseline->models, series->row->gpu);
    return model != NAME_ABSENT &&
           (baseline->history.runs[series->points[series->count - 1].run].commit ==
                baseline->newest_commits[model] ||
            name_set_find(&baseline->measured_keys, series->row->key) != NAME_ABSENT);
}

/* Other runs of the candidate's own commit would hide its slowdown, so they count only if the
 * series has nothing earlier. */
static size_t count_earlier_points(const struct baseline *baseline,
                                   const struct stored_series *series)
{
    const struct history *history = &baseline->history;
    for (size_t count = series->count; baseline->own_commit && count; count--)
        if (strcmp(history->commits[history->runs[series->points[count - 1].run].commit].name,
                   baseline->own_commit) != 0)
            return count;
    return series->count;
}

static void add_level(void *context, const struct stored_series *series)
{
    struct baseline *baseline = context;
    struct history *history = &baseline->history;
    struct arena *arena = baseline->arena;
    const struct metric *metric = series->metric;
    if (!is_current(baseline, series))
        return;
    if (series->row != baseline->stored) {
        finish_row(baseline);
        baseline->stored = series->row;
        baseline->row = stored_axes(arena, series->row);
    }
    const struct recent_level level = recent_level(
        history, series->points, count_earlier_points(baseline, series), baseline->choice->recent);
    const struct timing timing = load_timing(history, level.median.run, series->row, metric);
    struct measurement *added = metric->sampled || !isnan(timing.noise)
                                    ? row_add_timing(arena, &baseline->row, metric, timing)
                                    : row_add_value(arena, &baseline->row, metric, timing.mean);
    if (added)
        added->run_margin = level.margin;
    if (metric == stored_time_metric(series->row)) {
        baseline->setup = &history->setups[level.median.setup];
        load_work(history, arena, level.median.run, series->row, &baseline->row);
    }
}

static const char *describe_reference(const struct baseline *baseline)
{
    const struct level_choice *choice = baseline->choice;
    const char *path = baseline->history.store.path;
    if (choice->at)
        return arena_format(baseline->arena, "Ref is %s in %s.", choice->at, path);
    return arena_format(baseline->arena,
                        "Ref is each row's median run since its last step, of up to %ju commits%s "
                        "in %s.",
                        (uintmax_t)choice->recent, line_words(baseline), path);
}

bool inputs_from_store(struct arena *arena, const char *store_path,
                       const struct level_choice *choice, const char *cmp_path,
                       struct inputs *inputs, struct error *error)
{
    struct baseline baseline = {.arena = arena, .choice = choice};
    struct listed_files files = {0};
    if (!list_results(arena, cmp_path, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        const struct result *cmp = result_load(arena, files.paths[i], error);
        if (!cmp)
            return false;
        add_side(&baseline, cmp, store_path);
    }
    if (!baseline.models.count)
        return FAIL(error, "%s holds no rows", cmp_path);
    if (!history_open(&baseline.history, arena, store_path, error))
        return false;
    choose_runs(&baseline);
    find_newest_commits(&baseline);
    history_read(&baseline.history, &(struct series_reader){NULL, add_level, &baseline});
    finish_row(&baseline);
    if (!baseline.row_count)
        store_fail(&baseline.history.store, "it has no times to judge %s by", cmp_path);

    struct result *first = &baseline.sides->ref;
    *ARENA_APPEND(arena, first->notes, first->note_count) = describe_reference(&baseline);
    for (size_t i = 0; i < files.count; i++)
        *ARENA_APPEND(arena, inputs->files, inputs->count) =
            (struct result_pair){&baseline.sides[i].ref, baseline.sides[i].cmp,
                                 files.count > 1 ? files.names.names[i] : NULL, NULL};
    return store_close(&baseline.history.store, true);
}
