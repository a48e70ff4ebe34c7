/* The tables of --crossover: one line for each combination of the other axes. */
#include "compare/render/render.h"

#include "compare/crossover.h"
#include "results/table.h"
#include "results/text/escape.h"

static const char *winner(const struct crossover_point *point)
{
    return point->row->trend == VERDICT_FAST ? "Cmp" : "Ref";
}

static const char *winners_text(struct arena *arena, const struct crossover_series *series)
{
    if (!series->crossing_count) {
        const struct crossover_point *won =
            series->worst_for_ref ? series->worst_for_ref : series->worst_for_cmp;
        return won ? winner(won) : "neither";
    }
    const char *text = winner(series->crossings[0].before);
    for (size_t i = 0; i < series->crossing_count; i++)
        text = arena_format(arena, "%s, then %s", text, winner(series->crossings[i].after));
    return text;
}

static const char *crossings_text(struct arena *arena, const struct crossover_series *series)
{
    const char *text = "";
    for (size_t i = 0; i < series->crossing_count; i++) {
        const struct crossing *crossing = &series->crossings[i];
        text = arena_format(arena, "%s%sabout %.3g (%s to %s)", text, i ? "; " : "",
                            crossing->position, axis_value_label(arena, crossing->before->value),
                            axis_value_label(arena, crossing->after->value));
    }
    return series->crossing_count ? text : "none";
}

static const char *loss_text(struct arena *arena, const struct crossover_point *point)
{
    if (!point)
        return "none";
    return arena_format(arena, "%.2fx at %s", crossover_loss(point),
                        axis_value_label(arena, point->value));
}

static void write_table(struct arena *arena, const struct compared_table *table, const char *axis,
                        FILE *stream)
{
    struct crossover crossover = crossover_find(arena, table, axis);
    struct table cells = {.arena = arena};
    if (!crossover.series_count)
        return;
    for (size_t i = 0; i < crossover.series_count; i++)
        table_add_axis_columns(&cells, &crossover.series[i].others);
    for (size_t i = 0; i < crossover.series_count; i++) {
        const struct crossover_series *series = &crossover.series[i];
        table_add_row(&cells);
        table_put_axes(&cells, &series->others);
        table_put(&cells, "Winner", winners_text(arena, series));
        table_put(&cells, "Crossover", crossings_text(arena, series));
        table_put(&cells, "Worst Loss of Ref", loss_text(arena, series->worst_for_ref));
        table_put(&cells, "Worst Loss of Cmp", loss_text(arena, series->worst_for_cmp));
    }
    const char *title = compared_table_label(arena, table);
    if (table->files->cmp->device_count > 1)
        title = arena_format(arena, "%s on %s", title, table->device_title);
    fprintf(stream, "## %s\n\n", escape_markdown(arena, title));
    table_write_markdown(&cells, stream);
    fputc('\n', stream);
}

void comparison_write_crossovers(const struct comparison *comparison, FILE *stream)
{
    const char *axis = comparison->options->crossover_axis;
    struct arena scratch = {0};
    if (axis)
        fprintf(stream, "# Crossovers along %s\n\n", escape_markdown(&scratch, axis));
    for (size_t i = 0; axis && i < comparison->table_count; i++)
        write_table(&scratch, &comparison->tables[i], axis, stream);
    arena_free(&scratch);
}
