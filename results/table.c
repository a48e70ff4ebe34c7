#include "results/table.h"

#include "results/support/selection.h"
#include "results/text/escape.h"

/* A title has this much room to spare. One long cell does not widen the others without end. */
enum { TITLE_PADDING = 2, WIDEST_COLUMN = 200 };

size_t table_column(struct table *table, const char *key, const char *title,
                    enum alignment alignment)
{
    size_t column = name_set_add(table->arena, &table->keys, key);
    if (column == table->column_count)
        *ARENA_APPEND(table->arena, table->columns, table->column_count) =
            (struct table_column){title, alignment};
    return column;
}

size_t table_axis_column(struct table *table, const char *axis)
{
    const char *key = arena_format(table->arena, "\n%.*s", (int)axis_name_length(axis), axis);
    return table_column(table, key, axis, ALIGN_CENTRE);
}

void table_add_axis_columns(struct table *table, const struct result_row *row)
{
    for (size_t i = 0; i < row->axis_count; i++)
        table_axis_column(table, row->axes[i].name);
}

void table_add_row(struct table *table)
{
    *ARENA_APPEND(table->arena, table->rows, table->row_count) = (struct table_row){0};
}

struct table_cell *table_set(struct table *table, size_t column, const char *text)
{
    struct table_row *row = &table->rows[table->row_count - 1];
    struct table_cell *cell = ARENA_APPEND(table->arena, row->cells, row->cell_count);
    *cell = (struct table_cell){column, text ? text : "", NULL};
    return cell;
}

struct table_cell *table_put(struct table *table, const char *title, const char *text)
{
    return table_set(table, table_column(table, title, title, ALIGN_RIGHT), text);
}

void table_put_axes(struct table *table, const struct result_row *row)
{
    for (size_t i = 0; i < row->axis_count; i++)
        table_set(table, table_axis_column(table, row->axes[i].name),
                  axis_value_label(table->arena, &row->axes[i]));
}

/* Line 0 is the header. */
static void fill_line(const struct table *table, size_t line, struct table_cell *cells)
{
    for (size_t i = 0; i < table->column_count; i++)
        cells[i] = (struct table_cell){i, line ? "" : table->columns[i].title, NULL};
    for (size_t i = 0; line && i < table->rows[line - 1].cell_count; i++)
        cells[table->rows[line - 1].cells[i].column] = table->rows[line - 1].cells[i];
}

static size_t character_count(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static size_t *column_widths(const struct table *table, struct table_cell *cells)
{
    size_t *widths = ARENA_NEW(table->arena, size_t, table->column_count);
    for (size_t line = 0; line <= table->row_count; line++) {
        fill_line(table, line, cells);
        for (size_t i = 0; i < table->column_count; i++) {
            size_t width = character_count(escape_markdown(table->arena, cells[i].text)) +
                           (line ? 0 : TITLE_PADDING);
            if (width > widths[i])
                widths[i] = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
        }
    }
    return widths;
}

static void write_cell(const struct table *table, const struct table_cell *cell, size_t width,
                       FILE *stream)
{
    const char *text = escape_markdown(table->arena, cell->text);
    size_t length = character_count(text);
    int spare = length < width ? (int)(width - length) : 0;
    int before = table->columns[cell->column].alignment == ALIGN_CENTRE ? spare / 2 : spare;
    if (cell->colour)
        text = arena_format(table->arena, "\033[%sm%s\033[0m", cell->colour, text);
    fprintf(stream, "| %*s%s%*s ", before, "", text, spare - before, "");
}

static void write_rule(const size_t *widths, size_t count, FILE *stream)
{
    for (size_t i = 0; i < count; i++) {
        fputc('|', stream);
        for (size_t dash = 0; dash < widths[i] + 2; dash++)
            fputc('-', stream);
    }
    fputs("|\n", stream);
}

void table_write_markdown(const struct table *table, FILE *stream)
{
    struct table_cell *cells = ARENA_NEW(table->arena, struct table_cell, table->column_count);
    const size_t *widths = column_widths(table, cells);
    for (size_t line = 0; line <= table->row_count; line++) {
        fill_line(table, line, cells);
        for (size_t i = 0; i < table->column_count; i++)
            write_cell(table, &cells[i], widths[i], stream);
        fputs("|\n", stream);
        if (!line)
            write_rule(widths, table->column_count, stream);
    }
}

void table_write_csv(const struct table *table, FILE *stream)
{
    struct table_cell *cells = ARENA_NEW(table->arena, struct table_cell, table->column_count);
    for (size_t line = 0; line <= table->row_count; line++) {
        fill_line(table, line, cells);
        for (size_t i = 0; i < table->column_count; i++)
            fprintf(stream, "%s%s", i ? "," : "", escape_csv(table->arena, cells[i].text));
        fputc('\n', stream);
    }
}
