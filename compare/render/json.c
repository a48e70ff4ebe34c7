/* The comparison for scripts. docs/formats.md lists the keys, which later releases keep. */
#include "compare/render/render.h"

#include "compare/crossover.h"
#include "compare/explain.h"
#include "compare/facts.h"
#include "compare/report/rerun.h"
#include "results/json/layout.h"
#include "results/json/writer.h"

#include <math.h>

enum { COMPARISON_VERSION = 1 };

static void put_axes(struct json_writer *json, const struct result_row *row)
{
    json_open(json, "axes", '{');
    for (size_t i = 0; i < row->axis_count; i++)
        json_put_text(json, row->axes[i].name, row->axes[i].text);
    json_close(json, '}');
}

static void put_place(struct json_writer *json, const struct compared_table *table)
{
    if (table->files->file)
        json_put_text(json, "file", table->files->file);
    json_put_text(json, "benchmark", table->title);
    json_put_text(json, "device", table->device_title);
}

static void put_side(struct json_writer *json, const char *key, const struct compared_side *side)
{
    if (!side->row) {
        json_put_text(json, key, NULL);
        return;
    }
    json_open(json, key, '{');
    json_put_real(json, "value", side->value);
    json_put_real(json, "noise", side->noise);
    json_put_real(json, "bytes_per_second", row_value(side->row, METRIC(BYTE_RATE)));
    json_put_real(json, "utilization", row_value(side->row, METRIC(UTILIZATION)));
    json_put_text(json, "check", row_check_names[side->row->check]);
    json_put_texts(json, "warnings", side->row->warnings, side->row->warning_count);
    json_close(json, '}');
}

static void put_row(struct json_writer *json, const struct compare_options *options,
                    const struct compared_row *row)
{
    const char *label = verdict_label(options, row->verdict);
    json_new_line(json);
    json_open(json, NULL, '{');
    put_place(json, row->table);
    put_axes(json, row->named);
    put_side(json, "ref", &row->ref);
    put_side(json, "cmp", &row->cmp);
    json_put_real(json, "diff", row->diff);
    if (row->table->paired) {
        json_put_real(json, "low", row->low);
        json_put_real(json, "high", row->high);
        json_put_real(json, "resolution", row->resolution);
    }
    json_put_text(json, "status", verdict_has_status(row->verdict) ? label : NULL);
    json_put_text(json, "listed_as", verdict_has_status(row->verdict) ? NULL : label);
    json_put_bool(json, "open", row->open);
    json_put_text(json, "kernels", kernels_label(row->kernels));
    json_put_text(json, "reason", row->reason);
    json_put_text(json, "metric", row->table->metric->name);
    json_put_real(json, "budget", row->budget ? row->budget->limit : NAN);
    json_put_text(json, "budget_from", row->budget ? row->budget->origin : NULL);
    json_put_text(json, "why", row->why ? row->why->text : NULL);
    json_put_text(json, "kernel", row->why ? row->why->kernel : NULL);
    json_close(json, '}');
}

static void put_summary(struct json_writer *json, const struct comparison *comparison)
{
    const struct compared_row *worst = comparison->worst;
    json_new_line(json);
    json_open(json, "summary", '{');
    json_put_bool(json, "passed",
                  !comparison->counts[VERDICT_FAIL] && !undecided_rows_block(comparison));
    json_open(json, "counts", '{');
    for (enum verdict verdict = 0; verdict < VERDICT_KINDS; verdict++)
        json_put_integer(json, verdict_label(comparison->options, verdict),
                         (int64_t)comparison->counts[verdict]);
    json_close(json, '}');
    json_put_integer(json, "matched", (int64_t)comparison->matched_count);
    json_put_integer(json, "hidden", (int64_t)comparison->hidden_count);
    json_put_integer(json, "slow_without_budget", (int64_t)comparison->unbudgeted_count);
    json_put_integer(json, "over_budget_within_noise", (int64_t)comparison->excused_count);
    json_put_real(json, "geomean_diff", comparison->geomean_diff);
    json_put_text(json, "worst_row", worst ? compared_row_label(json->arena, worst) : NULL);
    json_put_real(json, "worst_diff", worst ? worst->diff : NAN);
    json_put_integer(json, "open", (int64_t)comparison->open_count);
    json_put_text(
        json, "rerun_open",
        rerun_rows(json->arena, comparison->options, open_rows(json->arena, comparison), "row")
            .commands);
    json_open(json, "kernels", '{');
    for (enum kernels kind = 0; kind < KERNELS_KINDS; kind++)
        json_put_integer(json, kind == KERNELS_UNKNOWN ? "unknown" : kernels_label(kind),
                         (int64_t)comparison->kernel_counts[kind]);
    json_close(json, '}');
    json_close(json, '}');
}

static void put_commit(struct json_writer *json, const char *key, struct side_commit side)
{
    json_open(json, key, '{');
    json_put_text(json, "commit", side.commit);
    json_put_bool(json, "uncommitted", side.uncommitted);
    json_close(json, '}');
}

static void put_context(struct json_writer *json, const struct comparison *comparison)
{
    const struct result_pairing *rule = &comparison->files->cmp->pairing;
    const bool paired = files_are_paired(comparison->files);
    json_put_texts(json, "notes", comparison->notes, comparison->note_count);
    json_put_texts(json, "policy_lines", comparison->policy_lines.names,
                   comparison->policy_lines.count);
    put_commit(json, "ref", side_commit(comparison, true));
    put_commit(json, "cmp", side_commit(comparison, false));
    json_put_real(json, "tolerance", paired && rule->tolerance > 0 ? rule->tolerance : NAN);
    json_put_real(json, "floor", paired && rule->floor > 0 ? rule->floor : NAN);
}

static void put_loss(struct json_writer *json, const char *key, const struct crossover_point *point)
{
    if (!point) {
        json_put_text(json, key, NULL);
        return;
    }
    json_open(json, key, '{');
    json_put_real(json, "factor", crossover_loss(point));
    json_put_real(json, "position", point->position);
    json_close(json, '}');
}

static void put_series(struct json_writer *json, const struct compared_table *table,
                       const struct crossover_series *series)
{
    json_new_line(json);
    json_open(json, NULL, '{');
    put_place(json, table);
    put_axes(json, &series->others);
    json_open(json, "crossings", '[');
    for (size_t i = 0; i < series->crossing_count; i++) {
        const struct crossing *crossing = &series->crossings[i];
        json_open(json, NULL, '{');
        json_put_real(json, "position", crossing->position);
        json_put_real(json, "low", crossing->before->position);
        json_put_real(json, "high", crossing->after->position);
        json_put_text(json, "winner_above",
                      crossing->after->row->trend == VERDICT_FAST ? "cmp" : "ref");
        json_close(json, '}');
    }
    json_close(json, ']');
    put_loss(json, "worst_ref_loss", series->worst_for_ref);
    put_loss(json, "worst_cmp_loss", series->worst_for_cmp);
    json_close(json, '}');
}

static void put_crossovers(struct json_writer *json, const struct comparison *comparison)
{
    json_open(json, "crossovers", '[');
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        struct crossover crossover =
            crossover_find(json->arena, table, comparison->options->crossover_axis);
        for (size_t k = 0; k < crossover.series_count; k++)
            put_series(json, table, &crossover.series[k]);
    }
    json_close(json, ']');
}

void comparison_write_json(const struct comparison *comparison, FILE *stream)
{
    const struct compare_options *options = comparison->options;
    struct arena scratch = {0};
    struct json_writer json = {.arena = &scratch, .stream = stream};
    json_open(&json, NULL, '{');
    json_put_integer(&json, "version", COMPARISON_VERSION);
    json_put_text(&json, "metric",
                  options->metric_count ? options->metrics[0] : comparison->metrics[0]->name);
    put_context(&json, comparison);
    put_summary(&json, comparison);
    json_new_line(&json);
    json_open(&json, "rows", '[');
    for (size_t i = 0; i < comparison->table_count; i++)
        for (size_t k = 0; k < comparison->tables[i].row_count; k++)
            if (!comparison->tables[i].rows[k].hidden)
                put_row(&json, options, &comparison->tables[i].rows[k]);
    json_close(&json, ']');
    if (options->crossover_axis)
        put_crossovers(&json, comparison);
    fputs("}\n", stream);
    arena_free(&scratch);
}
