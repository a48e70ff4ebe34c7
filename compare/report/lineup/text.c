/* A lineup in words, as Markdown and as CSV. */
#include "compare/report/lineup/lineup.h"

#include "compare/report/groups.h"
#include "compare/report/words.h"
#include "results/markdown/remarks.h"
#include "results/table.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <math.h>

static const char *share(struct arena *arena, double ratio, const char *of_what)
{
    return isnan(ratio) ? "" : arena_format(arena, "%.1f%%%s", 100 * ratio, of_what);
}

const char *shares_label(struct arena *arena, const struct lineup_cell *cell, bool brief)
{
    brief = brief && !isnan(cell->peak_share);
    return joined(arena, share(arena, cell->peak_share, brief ? "" : " of peak"),
                  brief ? " / " : ", ",
                  share(arena, cell->ceiling_share, brief ? "" : " of ceiling"));
}

const char *cell_remarks(struct arena *arena, const struct lineup_cell *cell)
{
    if (!cell->row)
        return "";
    return joined(arena, cell->fault && cell->row->reason ? cell->row->reason : "", "; ",
                  row_warnings(arena, cell->row));
}

const char *lineup_unchecked(struct arena *arena, const struct lineup *lineup)
{
    size_t count = 0;
    for (const struct lineup_table *table = lineup->tables;
         table < lineup->tables + lineup->table_count; table++)
        for (size_t i = 0; i < table->row_count; i++)
            for (size_t k = 0; k < table->implementation_count; k++)
                count += row_is_unchecked(table->rows[i].cells[k].row);
    return unchecked_sentence(arena, count);
}

const char *table_conditions(struct arena *arena, const struct lineup_table *table)
{
    struct groups devices = {.arena = arena};
    const char *on_host = "";
    for (size_t i = 0; i < table->implementation_count; i++) {
        const struct implementation *implementation = &table->implementations[i];
        const struct result_device *device = implementation->device;
        groups_add(&devices, device && device->name ? device->name : device_label(arena, device),
                   implementation->label, 0);
        if (device && implementation->benchmark->result_on_host)
            on_host = joined(arena, on_host, ", ", implementation->label);
    }
    const char *text = "";
    for (const struct group *device = devices.items; device < devices.items + devices.count;
         device++) {
        const char *labels = "";
        for (size_t i = 0; devices.count > 1 && i < device->count; i++)
            labels = joined(arena, labels, ", ", device->members[i]);
        text = joined(arena, text, " ",
                      arena_format(arena, "On %s.", joined(arena, device->key, ": ", labels)));
    }
    if (*on_host)
        text = arena_format(arena, "%s Timed until the result is on the host: %s.", text, on_host);
    return text;
}

static const char *cell_text(struct arena *arena, const struct lineup_cell *cell)
{
    const char *shares = shares_label(arena, cell, true);
    const char *time = cell->fault ? cell->fault : format_duration(arena, cell->time);
    return *shares ? arena_format(arena, "%s (%s)", time, shares) : time;
}

static void write_remarks(struct arena *arena, const struct lineup_table *table, size_t column,
                          FILE *stream)
{
    struct remarks remarks = {.arena = arena};
    const char *heading = escape_markdown(arena, table->implementations[column].label);
    for (size_t i = 0; i < table->row_count; i++) {
        const char *text = cell_remarks(arena, &table->rows[i].cells[column]);
        if (*text)
            remarks_add(&remarks, heading, table->rows[i].named, text);
    }
    remarks_write(&remarks, table->row_count, stream);
}

static void write_table(struct arena *arena, const struct lineup_table *table, FILE *stream)
{
    struct table cells = {.arena = arena};
    for (const struct lineup_row *row = table->rows; row < table->rows + table->row_count; row++) {
        table_add_row(&cells);
        table_put_axes(&cells, row->named);
        for (size_t i = 0; i < table->implementation_count; i++)
            table_set(&cells,
                      table_column(&cells, arena_format(arena, "%zu", i),
                                   table->implementations[i].label, ALIGN_RIGHT),
                      cell_text(arena, &row->cells[i]));
    }
    fprintf(stream, "# %s\n\n%s\n\n", escape_markdown(arena, table->title),
            escape_markdown(arena, table_conditions(arena, table)));
    table_write_markdown(&cells, stream);
    fputc('\n', stream);
    for (size_t i = 0; i < table->implementation_count; i++)
        write_remarks(arena, table, i, stream);
}

void lineup_write_markdown(const struct lineup *lineup, FILE *stream)
{
    fputs("Mean time (share of peak bandwidth / share of the measured ceiling), where known.\n\n",
          stream);
    for (size_t i = 0; i < lineup->table_count; i++) {
        struct arena scratch = {0};
        write_table(&scratch, &lineup->tables[i], stream);
        arena_free(&scratch);
    }
    struct arena arena = {0};
    const char *unchecked = lineup_unchecked(&arena, lineup);
    if (*unchecked)
        fprintf(stream, "%s\n", unchecked);
    arena_free(&arena);
}

static void put_csv_cells(struct table *cells, const char *label, const struct lineup_cell *cell)
{
    static const char *const titles[] = {"Time (sec)", "Noise", "GlobalMem BW (bytes/sec)",
                                         "BWUtil", "Ceiling Share"};
    struct arena *arena = cells->arena;
    const double numbers[] = {cell->time, row_timing(cell->row)->noise,
                              row_value(cell->row, METRIC(BYTE_RATE)), cell->peak_share,
                              cell->ceiling_share};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        table_put(cells, joined(arena, label, " ", titles[i]),
                  cell->fault || isinf(numbers[i]) ? "" : format_exact(arena, numbers[i]));
    table_put(cells, joined(arena, label, " ", "Remarks"),
              joined(arena, cell->fault ? cell->fault : "", ": ", cell_remarks(arena, cell)));
}

void lineup_write_csv(const struct lineup *lineup, FILE *stream)
{
    struct arena arena = {0};
    struct table cells = {.arena = &arena};
    const struct lineup_table *end = lineup->tables + lineup->table_count;
    table_column(&cells, "Algorithm", "Algorithm", ALIGN_RIGHT);
    for (const struct lineup_table *table = lineup->tables; table < end; table++)
        table_add_axis_columns(&cells, table->rows[0].named);
    for (const struct lineup_table *table = lineup->tables; table < end; table++) {
        for (const struct lineup_row *row = table->rows; row < table->rows + table->row_count;
             row++) {
            table_add_row(&cells);
            table_put(&cells, "Algorithm", table->algorithm);
            for (const struct axis_value *axis = row->named->axes;
                 axis < row->named->axes + row->named->axis_count; axis++)
                table_set(&cells, table_axis_column(&cells, axis->name), axis->text);
            for (size_t i = 0; i < table->implementation_count; i++)
                if (row->cells[i].row)
                    put_csv_cells(&cells, table->implementations[i].label, &row->cells[i]);
        }
    }
    table_write_csv(&cells, stream);
    arena_free(&arena);
}
