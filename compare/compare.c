#include "compare/compare.h"

#include "compare/advice.h"
#include "compare/budget.h"
#include "compare/choose_metric.h"
#include "compare/explain.h"
#include "compare/filter.h"
#include "compare/judge.h"
#include "compare/match.h"
#include "compare/notes.h"
#include "results/text/name_set.h"

#include <math.h>

static void tally(struct comparison *comparison, const struct compared_row *row)
{
    comparison->counts[row->verdict]++;
    comparison->hidden_count += row->hidden;
    comparison->unbudgeted_count +=
        row->verdict == VERDICT_SLOW && !row->budget && !comparison->options->is_no_gate;
    comparison->excused_count += row->excused;
    comparison->open_count += row->open;
    if (isnan(row->diff))
        return;
    comparison->kernel_counts[row->kernels] += row->table->metric == comparison->metrics[0];
    comparison->matched_count++;
    if (!comparison->worst || row->loss > comparison->worst->loss)
        comparison->worst = row;
}

/* Each table is followed by its copies for the further metrics. */
static void spread_over_metrics(struct arena *arena, struct comparison *comparison)
{
    const size_t metrics = comparison->metric_count;
    struct compared_table *tables =
        ARENA_NEW(arena, struct compared_table, metrics * comparison->table_count);
    for (size_t i = 0; i < metrics * comparison->table_count; i++) {
        tables[i] = comparison->tables[i / metrics];
        tables[i].metric = comparison->metrics[i % metrics];
        tables[i].names_metric = metrics > 1;
        if (i % metrics)
            tables[i].rows =
                arena_copy(arena, tables[i].rows, tables[i].row_count, sizeof *tables[i].rows);
    }
    comparison->tables = tables;
    comparison->table_count *= metrics;
}

static void judge(struct arena *arena, struct compare_options options, struct compared_row *row)
{
    const struct budget *removal = removal_for(&options, row->table, row->named);
    options.allow_missing |= removal != NULL;
    judge_row(arena, &options, row);
    if (removal && row->verdict == VERDICT_MISSING)
        row->reason = arena_format(arena, "%s, accepted%s%s because %s", row->reason,
                                   removal->origin ? " in " : "",
                                   removal->origin ? removal->origin : "", removal->reason);
    /* NVBench stores an unknown noise as infinite. */
    row->ref.noise = isinf(row->ref.noise) ? NAN : row->ref.noise;
    row->cmp.noise = isinf(row->cmp.noise) ? NAN : row->cmp.noise;
    row->why = explain_row(arena, row);
}

static void judge_tables(struct arena *arena, struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->table_count; i++) {
        struct compared_table *table = &comparison->tables[i];
        table->paired = table_is_paired(table);
        for (size_t k = 0; k < table->row_count; k++) {
            struct compared_row *row = &table->rows[k];
            row->table = table;
            judge(arena, *comparison->options, row);
            tally(comparison, row);
        }
    }
    comparison->geomean_diff = tables_geomean_diff(comparison->tables, comparison->table_count);
}

static bool any_counterpart(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->table_count; i++)
        for (size_t k = 0; k < comparison->tables[i].row_count; k++)
            if (comparison->tables[i].rows[k].ref.row && comparison->tables[i].rows[k].cmp.row)
                return true;
    return false;
}

static bool describe_no_match(struct arena *arena, const struct comparison *comparison,
                              struct error *error)
{
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        const struct result_row *cmp = table->rows[0].cmp.row;
        const struct result_row *ref = NULL;
        for (size_t k = 0; k < table->row_count && !ref; k++)
            ref = table->rows[k].ref.row;
        if (ref && cmp)
            return FAIL(error,
                        "nothing matched: the rows of %s have other axes or values, such as '%s' "
                        "in the reference and '%s' in the candidate",
                        table->title, row_label(arena, ref), row_label(arena, cmp));
    }
    return FAIL(error,
                "nothing matched: the reference has %s; the candidate has %s; --pair "
                "REF_NAME=CMP_NAME compares benchmarks of different names",
                list_benchmarks(arena, comparison, true),
                list_benchmarks(arena, comparison, false));
}

static bool explain_no_match(struct arena *arena, struct comparison *comparison,
                             struct error *error)
{
    describe_no_match(arena, comparison, error);
    advise_on_missing_rows(arena, comparison);
    const char *text = arena_text(arena, error->text);
    for (size_t i = 0; i < comparison->policy_lines.count; i++)
        text = arena_format(arena, "%s%s\n%s", text, i ? "" : "\n" POLICY_LINES_PURPOSE,
                            comparison->policy_lines.names[i]);
    return FAIL(error, "%s", text);
}

static bool explain_no_values(const struct comparison *comparison, struct error *error)
{
    const char *reason = NULL;
    for (size_t i = 0; i < comparison->table_count; i++)
        for (size_t k = 0; k < comparison->tables[i].row_count && !reason; k++)
            reason = comparison->tables[i].rows[k].reason;
    return FAIL(error, "no row has a value on both sides%s%s", reason ? "; the first says: " : "",
                reason ? reason : "");
}

static bool check_crossover_axis(struct arena *arena, const struct comparison *comparison,
                                 struct error *error)
{
    const char *axis = comparison->options->crossover_axis;
    struct name_set numeric = {0};
    double number = 0;
    for (size_t i = 0; axis && i < comparison->table_count; i++) {
        for (size_t k = 0; k < comparison->tables[i].row_count; k++) {
            const struct result_row *row = comparison->tables[i].rows[k].named;
            for (size_t n = 0; n < row->axis_count; n++) {
                if (!axis_value_number(&row->axes[n], &number))
                    continue;
                if (axis_names_match(row->axes[n].name, axis))
                    return true;
                name_set_add(arena, &numeric, row->axes[n].name);
            }
        }
    }
    return !axis || FAIL(error, "--crossover: %s is not one of the numeric axes: %s", axis,
                         name_set_list(arena, &numeric));
}

/* A shard of `ab` may hold only new, missing or skipped rows, which is not an error. */
static bool is_shard_of_ab(const struct comparison *comparison)
{
    return files_are_paired(comparison->files) && comparison->files->cmp->shard.count > 1;
}

static bool compare(struct arena *arena, struct comparison *comparison, struct error *error)
{
    if (!match_files(arena, comparison, error))
        return false;
    if (!comparison->table_count)
        return explain_no_match(arena, comparison, error);
    spread_over_metrics(arena, comparison);
    if (!check_budgets(arena, comparison, error) || !apply_selection(arena, comparison, error) ||
        !check_budgets_cover_selection(comparison, error))
        return false;
    if (!any_counterpart(comparison) && !is_shard_of_ab(comparison))
        return explain_no_match(arena, comparison, error);
    if (!compare_environments(arena, comparison, error) ||
        !check_crossover_axis(arena, comparison, error))
        return false;
    judge_tables(arena, comparison);
    advise_on_missing_rows(arena, comparison);
    return comparison->matched_count || comparison->counts[VERDICT_FAIL] ||
           comparison->counts[VERDICT_UNCHANGED] || is_shard_of_ab(comparison) ||
           explain_no_values(comparison, error);
}

struct comparison *compare_results(struct arena *arena, const struct result_pair *files,
                                   size_t file_count, const struct compare_options *options,
                                   struct error *error)
{
    struct comparison *comparison = ARENA_NEW(arena, struct comparison, 1);
    *comparison = (struct comparison){.options = arena_copy(arena, options, 1, sizeof *options),
                                      .files = files,
                                      .file_count = file_count};
    return choose_metrics(arena, comparison, error) && compare(arena, comparison, error)
               ? comparison
               : NULL;
}
