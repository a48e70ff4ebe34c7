#include "compare/history/reference.h"

#include "compare/history/identity.h"
#include "compare/history/series.h"
#include "results/read.h"
#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_HASH = 7 };

/* The reference of one of the candidate's files. */
struct stored_side {
    const struct result *cmp;
    struct result ref;
    struct name_set titles; /* of its benchmarks */
};

struct levelling {
    struct arena *arena;
    struct history history;
    struct stored_side *sides;
    size_t side_count;
    struct name_set titles; /* of the candidate's benchmarks */
    size_t *side_of_title, title_count;
    struct name_set models;
    size_t first_current_run; /* rows that have no point since have left the suite */
    size_t row_count;
};

static bool is_named(const struct stored_commit *commit, const struct level_choice *choice)
{
    const size_t length = strlen(choice->at);
    return !strcmp(commit->name, choice->at) || (commit->tag && !strcmp(commit->tag, choice->at)) ||
           (choice->at_hash && !strcmp(commit->name, choice->at_hash)) ||
           (length >= SHORTEST_HASH &&
            strspn(commit->name, "0123456789abcdef") == strlen(commit->name) &&
            !strncmp(commit->name, choice->at, length));
}

static bool has_model(struct levelling *levelling, const struct stored_run *run)
{
    bool found = false;
    for (size_t i = 0; i < levelling->models.count && !found; i++)
        found = STORE_RUN(&levelling->history.store,
                          "SELECT 1 FROM points JOIN rows ON rows.id = row_id WHERE run_id = ? AND "
                          "gpu = ? LIMIT 1",
                          "it", run->id, levelling->models.names[i]);
    return found;
}

static bool *choose_runs(struct levelling *levelling, const struct level_choice *choice,
                         const struct name_set *digests)
{
    const struct history *history = &levelling->history;
    bool *wanted = ARENA_NEW(levelling->arena, bool, history->run_count);
    size_t commits = 0;
    size_t last = SIZE_MAX;
    for (size_t i = history->run_count; i--;) {
        const struct stored_run *run = &history->runs[i];
        const bool fits = choice->at ? is_named(&history->commits[run->commit], choice)
                                     : name_set_find(digests, run->digest) == NAME_ABSENT &&
                                           (commits < choice->recent || run->commit == last);
        wanted[i] = fits && has_model(levelling, run);
        if (!wanted[i])
            continue;
        commits += run->commit != last;
        last = run->commit;
        if (commits == 1)
            levelling->first_current_run = i;
    }
    if (!commits)
        store_fail(&levelling->history.store, "it has no %s%s on %s",
                   choice->at ? "run of " : "other run", choice->at ? choice->at : "",
                   *levelling->models.names[0] ? levelling->models.names[0] : "the CPU");
    return wanted;
}

static struct result_benchmark *benchmark_for(struct levelling *levelling, struct stored_side *side,
                                              const struct stored_row *row, const char *title)
{
    const size_t number = name_set_add(levelling->arena, &side->titles, title);
    if (number == side->ref.benchmark_count)
        result_add_benchmark(levelling->arena, &side->ref, row->benchmark)->executable =
            *row->executable ? row->executable : NULL;
    return &side->ref.benchmarks[number];
}

static struct result_row load_row(struct levelling *levelling, const struct stored_row *stored,
                                  size_t run)
{
    struct history *history = &levelling->history;
    struct result_row row = stored_axes(levelling->arena, stored);
    for (size_t i = 0; i < history->metric_count; i++) {
        const struct metric *metric = history->metrics[i].metric;
        const struct timing timing = load_timing(history, run, stored, metric);
        if (!isnan(timing.mean) && (metric->sampled || !isnan(timing.noise)))
            row_add_timing(levelling->arena, &row, metric, timing);
        else
            row_add_value(levelling->arena, &row, metric, timing.mean);
    }
    load_work(history, levelling->arena, run, stored, &row);
    return row;
}

static void add_level(void *context, const struct stored_series *series)
{
    struct levelling *levelling = context;
    if (series->points[series->count - 1].run < levelling->first_current_run)
        return;
    /* A point starts with its value. */
    qsort(series->points, series->count, sizeof *series->points, order_doubles);
    const struct point *median = &series->points[(series->count - 1) / 2];
    const char *title = stored_title(levelling->arena, series->row);
    const size_t known = name_set_find(&levelling->titles, title);
    struct stored_side *side =
        &levelling->sides[known == NAME_ABSENT ? 0 : levelling->side_of_title[known]];
    struct result_benchmark *benchmark = benchmark_for(levelling, side, series->row, title);
    const char *const *setup = levelling->history.setups[median->setup].parts;
    benchmark->build = (struct result_build){
        .compiler = setup[SETUP_COMPILER], .flags = setup[SETUP_FLAGS], .cccl = setup[SETUP_CCCL]};
    side->ref.driver = setup[SETUP_DRIVER];
    side->ref.cache_mode = setup[SETUP_CACHE_MODE];

    /* The row stands once for each time that the run had it, on the candidate's cards in turn. */
    struct result_row row = load_row(levelling, series->row, median->run);
    int *cards = NULL;
    size_t card_count = 0;
    for (size_t i = 0; i < side->cmp->device_count; i++)
        if (!strcmp(model_of(side->cmp, &(struct result_row){.device = side->cmp->devices[i].id}),
                    series->row->gpu))
            *ARENA_APPEND(levelling->arena, cards, card_count) = side->cmp->devices[i].id;
    row.gpu_uuid = setup[SETUP_CARD];
    for (size_t i = 0; i < median->repetitions || i < card_count; i++) {
        row.device = card_count ? cards[i % card_count] : NO_DEVICE;
        *result_add_row(levelling->arena, benchmark) = row;
    }
    levelling->row_count++;
}

/* The time of each row on the candidate's models. */
static bool *choose_leading_series(struct levelling *levelling)
{
    struct history *history = &levelling->history;
    bool *chosen = ARENA_NEW(levelling->arena, bool, history->row_count * history->metric_count);
    for (size_t r = 0; r < history->row_count; r++) {
        const struct stored_row *row = &history->rows[r];
        for (size_t m = 0; m < history->metric_count &&
                           name_set_find(&levelling->models, row->gpu) != NAME_ABSENT;
             m++)
            chosen[r * history->metric_count + m] =
                history->metrics[m].metric == (*row->gpu ? METRIC(GPU_TIME) : METRIC(CPU_TIME));
    }
    return chosen;
}

static void add_side(struct levelling *levelling, const struct result *cmp, const char *source)
{
    struct arena *arena = levelling->arena;
    *ARENA_APPEND(arena, levelling->sides, levelling->side_count) =
        (struct stored_side){.cmp = cmp,
                             .ref = {.source = source,
                                     .devices = cmp->devices,
                                     .device_count = cmp->device_count,
                                     .timeout = NAN}};
    for (const struct result_benchmark *each = cmp->benchmarks;
         each < cmp->benchmarks + cmp->benchmark_count; each++) {
        if (name_set_add(arena, &levelling->titles, benchmark_full_name(arena, each)) ==
            levelling->title_count)
            *ARENA_APPEND(arena, levelling->side_of_title, levelling->title_count) =
                levelling->side_count - 1;
        for (size_t i = 0; i < each->row_count; i++)
            name_set_add(arena, &levelling->models, model_of(cmp, &each->rows[i]));
    }
}

bool inputs_from_store(struct arena *arena, const char *store_path,
                       const struct level_choice *choice, const char *cmp_path,
                       struct inputs *inputs, struct error *error)
{
    struct levelling levelling = {.arena = arena};
    struct listed_files files = {0};
    struct name_set digests = {0};
    if (!list_results(arena, cmp_path, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        const struct result *cmp = result_load(arena, files.paths[i], error);
        if (!cmp)
            return false;
        add_side(&levelling, cmp, store_path);
        name_set_add(arena, &digests, run_digest(arena, cmp));
    }
    if (!levelling.models.count)
        return FAIL(error, "%s holds no rows", cmp_path);
    if (!history_open(&levelling.history, arena, store_path, error))
        return false;
    history_read(&levelling.history,
                 &(struct series_reader){choose_runs(&levelling, choice, &digests),
                                         choose_leading_series(&levelling), add_level, &levelling});
    if (!levelling.row_count)
        store_fail(&levelling.history.store, "it has no times to judge %s by", cmp_path);

    struct result *first = &levelling.sides->ref;
    *ARENA_APPEND(arena, first->notes, first->note_count) =
        choice->at ? arena_format(arena, "Ref is %s in %s.", choice->at, store_path)
                   : arena_format(arena, "Ref is each row's median run of up to %ju commits in %s.",
                                  (uintmax_t)choice->recent, store_path);
    for (size_t i = 0; i < files.count; i++)
        *ARENA_APPEND(arena, inputs->files, inputs->count) =
            (struct result_pair){&levelling.sides[i].ref, levelling.sides[i].cmp,
                                 files.count > 1 ? files.names.names[i] : NULL, NULL};
    return store_close(&levelling.history.store, true);
}
