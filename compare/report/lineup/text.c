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
    for (const struct contest *contest = lineup->contests;
         contest < lineup->contests + lineup->contest_count; contest++)
        for (size_t i = 0; i < contest->row_count; i++)
            for (size_t k = 0; k < contest->contender_count; k++)
                count += row_is_unchecked(contest->rows[i].cells[k].row);
    return unchecked_sentence(arena, count);
}

const char *contest_conditions(struct arena *arena, const struct contest *contest)
{
    struct groups devices = {.arena = arena};
    const char *on_host = "";
    for (size_t i = 0; i < contest->contender_count; i++) {
        const struct contender *contender = &contest->contenders[i];
        const struct result_device *device = contender->device;
        groups_add(&devices, device && device->name ? device->name : device_label(arena, device),
                   contender->label, 0);
        if (device && contender->benchmark->result_on_host)
            on_host = joined(arena, on_host, ", ", contender->label);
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

static void write_remarks(struct arena *arena, const struct contest *contest, size_t column,
                          FILE *stream)
{
    struct remarks remarks = {.arena = arena};
    const char *heading = escape_markdown(arena, contest->contenders[column].label);
    for (size_t i = 0; i < contest->row_count; i++) {
        const char *text = cell_remarks(arena, &contest->rows[i].cells[column]);
        if (*text)
            remarks_add(&remarks, heading, contest->rows[i].named, text);
    }
    remarks_write(&remarks, contest->row_count, stream);
}

static void write_contest(struct arena *arena, const struct contest *contest, FILE *stream)
{
    struct table table = {.arena = arena};
    for (const struct lineup_row *row = contest->rows; row < contest->rows + contest->row_count;
         row++) {
        table_add_row(&table);
        table_put_axes(&table, row->named);
        for (size_t i = 0; i < contest->contender_count; i++)
            table_set(&table,
                      table_column(&table, arena_format(arena, "%zu", i),
                                   contest->contenders[i].label, ALIGN_RIGHT),
                      cell_text(arena, &row->cells[i]));
    }
    fprintf(stream, "# %s\n\n%s\n\n", escape_markdown(arena, contest->title),
            escape_markdown(arena, contest_conditions(arena, contest)));
    table_write_markdown(&table, stream);
    fputc('\n', stream);
    for (size_t i = 0; i < contest->contender_count; i++)
        write_remarks(arena, contest, i, stream);
}

void lineup_write_markdown(const struct lineup *lineup, FILE *stream)
{
    fputs("Mean time (share of peak bandwidth / share of the measured ceiling), where known.\n\n",
          stream);
    for (size_t i = 0; i < lineup->contest_count; i++) {
        struct arena scratch = {0};
        write_contest(&scratch, &lineup->contests[i], stream);
        arena_free(&scratch);
    }
    struct arena arena = {0};
    const char *unchecked = lineup_unchecked(&arena, lineup);
    if (*unchecked)
        fprintf(stream, "%s\n", unchecked);
    arena_free(&arena);
}

static void put_csv_cells(struct table *table, const char *label, const struct lineup_cell *cell)
{
    static const char *const titles[] = {"Time (sec)", "Noise", "GlobalMem BW (bytes/sec)",
                                         "BWUtil", "Ceiling Share"};
    struct arena *arena = table->arena;
    const double numbers[] = {cell->time, row_timing(cell->row)->noise,
                              row_value(cell->row, METRIC(BYTE_RATE)), cell->peak_share,
                              cell->ceiling_share};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        table_put(table, joined(arena, label, " ", titles[i]),
                  cell->fault || isinf(numbers[i]) ? "" : format_exact(arena, numbers[i]));
    table_put(table, joined(arena, label, " ", "Remarks"),
              joined(arena, cell->fault ? cell->fault : "", ": ", cell_remarks(arena, cell)));
}

void lineup_write_csv(const struct lineup *lineup, FILE *stream)
{
    struct arena arena = {0};
    struct table table = {.arena = &arena};
    const struct contest *end = lineup->contests + lineup->contest_count;
    table_column(&table, "Algorithm", "Algorithm", ALIGN_RIGHT);
    for (const struct contest *contest = lineup->contests; contest < end; contest++)
        table_add_axis_columns(&table, contest->rows[0].named);
    for (const struct contest *contest = lineup->contests; contest < end; contest++) {
        for (const struct lineup_row *row = contest->rows; row < contest->rows + contest->row_count;
             row++) {
            table_add_row(&table);
            table_put(&table, "Algorithm", contest->algorithm);
            for (const struct axis_value *axis = row->named->axes;
                 axis < row->named->axes + row->named->axis_count; axis++)
                table_set(&table, table_axis_column(&table, axis->name), axis->text);
            for (size_t i = 0; i < contest->contender_count; i++)
                if (row->cells[i].row)
                    put_csv_cells(&table, contest->contenders[i].label, &row->cells[i]);
        }
    }
    table_write_csv(&table, stream);
    arena_free(&arena);
}
