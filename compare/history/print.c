/* Findings as Markdown and as JSON. */
#include "compare/history/findings.h"

#include "compare/report/words.h"
#include "results/json/writer.h"
#include "results/table.h"
#include "results/text/escape.h"
#include "results/text/units.h"

enum { MOST_ROWS_OF_A_FINDING = 20, JSON_VERSION = 1 };

static void add_step(const struct history *history, struct table *table,
                     const struct found_step *found)
{
    struct arena *arena = table->arena;
    table_add_row(table);
    table_put(table, "Benchmark", stored_title(arena, found->row));
    if (*found->row->label)
        table_put(table, "Row", found->row->label);
    if (*found->row->gpu)
        table_put(table, "GPU", found->row->gpu);
    table_put(table, "Metric", found->metric->name);
    table_put(table, "Since", commit_label(arena, commit_of(history, found->before)));
    table_put(table, "Before", metric_format(arena, found->metric, found->step.before));
    table_put(table, "After", metric_format(arena, found->metric, found->step.after));
    table_put(table, "Change", format_signed_percent(arena, found->step.change));
    table_put(table, "Interval", step_interval(arena, &found->step));
}

static void write_finding(const struct history *history, const struct finding *finding,
                          FILE *stream)
{
    struct arena arena = {0};
    struct table table = {.arena = &arena};
    fprintf(stream, "## %s: %s\n\n",
            escape_markdown(&arena, commit_label(&arena, &history->commits[finding->commit])),
            finding_summary(&arena, finding));
    if (history->commits[finding->commit].subject)
        fprintf(stream, "Subject: %s\n\n",
                escape_markdown(&arena, history->commits[finding->commit].subject));
    for (size_t i = 0; i < finding->new_setup_count; i++)
        fprintf(stream, "Also new here: %s.\n\n", escape_markdown(&arena, finding->new_setup[i]));
    for (size_t i = 0; i < finding->count && i < MOST_ROWS_OF_A_FINDING; i++)
        add_step(history, &table, finding->steps[i]);
    table_write_markdown(&table, stream);
    if (finding->count > MOST_ROWS_OF_A_FINDING)
        fprintf(stream, "\nAnd %zu more, which --format json lists.\n",
                finding->count - MOST_ROWS_OF_A_FINDING);
    if (finding->explanation)
        fprintf(stream, "\nWhy, in the first row: %s\n",
                escape_markdown(&arena, finding->explanation));
    const char *command = bisect_command_for(&arena, history, finding->steps[0]);
    if (command)
        fprintf(stream, "\nTo find the commit among those that have no run:\n\n    %s\n", command);
    fputc('\n', stream);
    arena_free(&arena);
}

void findings_write_markdown(const struct findings *findings, FILE *stream)
{
    struct arena *arena = findings->history->store.arena;
    for (size_t i = 0; i < findings->count; i++)
        write_finding(findings->history, &findings->items[i], stream);
    fprintf(stream, "%s in %zu series over %s.\n", counted(arena, findings->count, "finding"),
            findings->series_count,
            escape_markdown(arena, findings_scope(arena, findings->history)));
}

static void put_step(struct json_writer *json, const struct history *history,
                     const struct found_step *found)
{
    json_new_line(json);
    json_open(json, NULL, '{');
    json_put_text(json, "benchmark", stored_title(json->arena, found->row));
    json_put_text(json, "row", found->row->label);
    json_put_text(json, "gpu", found->row->gpu);
    json_put_text(json, "metric", found->metric->name);
    json_put_text(json, "since", commit_of(history, found->before)->name);
    json_put_real(json, "before", found->step.before);
    json_put_real(json, "after", found->step.after);
    json_put_real(json, "change", found->step.change);
    json_put_real(json, "low", found->step.low);
    json_put_real(json, "high", found->step.high);
    json_put_bool(json, "worse", step_is_worse(found));
    json_close(json, '}');
}

void findings_write_json(const struct findings *findings, FILE *stream)
{
    const struct history *history = findings->history;
    struct json_writer json = {.arena = history->store.arena, .stream = stream};
    json_open(&json, NULL, '{');
    json_put_integer(&json, "version", JSON_VERSION);
    json_put_integer(&json, "series", (int64_t)findings->series_count);
    json_put_integer(&json, "commits", (int64_t)history->commit_count);
    json_put_text(&json, "branch", history->line);
    json_open(&json, "findings", '[');
    for (const struct finding *each = findings->items; each < findings->items + findings->count;
         each++) {
        json_new_line(&json);
        json_open(&json, NULL, '{');
        json_put_text(&json, "commit", history->commits[each->commit].name);
        json_put_text(&json, "tag", history->commits[each->commit].tag);
        json_put_text(&json, "date", history->commits[each->commit].date);
        json_put_text(&json, "subject", history->commits[each->commit].subject);
        json_put_integer(&json, "position", (int64_t)each->commit);
        json_put_texts(&json, "also_new", each->new_setup, each->new_setup_count);
        json_put_text(&json, "explanation", each->explanation);
        json_put_text(&json, "bisect", bisect_command_for(json.arena, history, each->steps[0]));
        json_open(&json, "steps", '[');
        for (size_t i = 0; i < each->count; i++)
            put_step(&json, history, each->steps[i]);
        json_close(&json, ']');
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    fputc('\n', stream);
}
