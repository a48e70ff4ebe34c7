#include "compare/report/folded.h"

#include "compare/render/render.h"

#include <stdlib.h>

enum { LEAST_ROW_BYTES = 32 };

void capture_begin(struct capture *capture)
{
    capture->stream = open_memstream(&capture->text, &capture->length);
    if (!capture->stream)
        abort();
}

bool capture_end(struct capture *capture, size_t *room, FILE *stream)
{
    if (fclose(capture->stream) != 0)
        abort();
    bool fits = capture->length <= *room;
    if (fits) {
        fputs(capture->text, stream);
        *room -= capture->length;
    }
    free(capture->text);
    return fits;
}

static bool write_if_room(const struct comparison *comparison, const struct compared_table *table,
                          size_t *room, FILE *stream)
{
    struct capture capture;
    capture_begin(&capture);
    comparison_write_table(comparison, table, false, capture.stream);
    return capture_end(&capture, room, stream);
}

/* Gives the number of rows that found room. */
static size_t write_worst_rows(const struct comparison *comparison,
                               const struct ranked_table *ranked, size_t *room, FILE *stream)
{
    struct arena scratch = {0};
    struct compared_table part = *ranked->table;
    if (part.row_count > *room / LEAST_ROW_BYTES)
        part.row_count = *room / LEAST_ROW_BYTES;
    part.rows = ARENA_NEW(&scratch, struct compared_row, part.row_count);
    for (size_t i = 0; i < part.row_count; i++)
        part.rows[i] = *ranked->worst_first.rows[i];
    while (part.row_count && !write_if_room(comparison, &part, room, stream))
        part.row_count = part.row_count * 3 / 4;
    arena_free(&scratch);
    return part.row_count;
}

void write_folded_tables(const struct comparison *comparison, const struct ranking *ranking,
                         size_t room, FILE *stream)
{
    fputs("<details><summary>Full tables</summary>\n\n", stream);
    struct capture crossovers;
    capture_begin(&crossovers);
    comparison_write_crossovers(comparison, crossovers.stream);
    bool has_crossovers = capture_end(&crossovers, &room, stream);

    size_t whole = 0;
    size_t rows_left = ranking->worst_first.count;
    while (whole < ranking->table_count &&
           write_if_room(comparison, ranking->tables[whole].table, &room, stream))
        rows_left -= ranking->tables[whole++].table->row_count;
    if (whole < ranking->table_count)
        rows_left -= write_worst_rows(comparison, &ranking->tables[whole], &room, stream);
    fputs("</details>\n", stream);

    if (rows_left)
        fprintf(stream,
                "\nLeft out of the full tables to fit a comment: %zu of %zu rows. The tables with "
                "the worst rows come first; `--format markdown` or `html` has them all.\n",
                rows_left, ranking->worst_first.count);
    if (!has_crossovers)
        fputs("\nLeft out to fit a comment: the crossovers.\n", stream);
}
