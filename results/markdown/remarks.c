#include "results/markdown/remarks.h"

#include "results/text/escape.h"

#include <string.h>

/* A line names at most this many rows, and counts the others. */
enum { MOST_NAMED = 8 };

void remarks_add(struct remarks *remarks, const char *heading, const struct result_row *row,
                 const char *text)
{
    struct arena *arena = remarks->arena;
    text = text ? text : "";
    size_t number =
        name_set_add(arena, &remarks->distinct, arena_format(arena, "%s\n%s", heading, text));
    *ARENA_APPEND(arena, remarks->items, remarks->count) =
        (struct remark){heading, text, row, number};
}

static struct name_set warnings_of(struct arena *arena, const struct result_row *row)
{
    struct name_set texts = {0};
    for (size_t i = 0; row && i < row->warning_count; i++)
        name_set_add(arena, &texts, row->warnings[i]);
    if (row && row->state == ROW_MEASURED && row->no_device_time)
        name_set_add(arena, &texts, arena_format(arena, "no device time: %s", row->no_device_time));
    return texts;
}

void remarks_add_warnings(struct remarks *remarks, const struct result_row *ref,
                          const struct result_row *cmp)
{
    const struct name_set refs = warnings_of(remarks->arena, ref);
    const struct name_set cmps = warnings_of(remarks->arena, cmp);
    for (size_t i = 0; i < refs.count; i++)
        remarks_add(remarks,
                    name_set_find(&cmps, refs.names[i]) == NAME_ABSENT ? "Warning (Ref)"
                                                                       : "Warning",
                    ref, refs.names[i]);
    for (size_t i = 0; i < cmps.count; i++)
        if (name_set_find(&refs, cmps.names[i]) == NAME_ABSENT)
            remarks_add(remarks, "Warning (Cmp)", cmp, cmps.names[i]);
}

/* The rows that share one remark. */
struct line {
    const struct remark *first;
    const char *rows;
    size_t count;
};

static void write_line(struct arena *arena, const struct line *line, size_t row_count, FILE *stream)
{
    const struct remark *remark = line->first;
    const char *rows = line->rows;
    if (row_count > 1 && line->count == row_count)
        rows = arena_format(arena, "all %zu rows", line->count);
    else if (line->count > MOST_NAMED)
        rows = arena_format(arena, "%s; and %zu more", rows, line->count - MOST_NAMED);
    fprintf(stream, "- %s%s%s%s%s\n", remark->heading, *rows ? ", " : "",
            escape_markdown(arena, rows), *remark->text ? ": " : "",
            escape_markdown(arena, remark->text));
}

void remarks_write(const struct remarks *remarks, size_t row_count, FILE *stream)
{
    struct arena *arena = remarks->arena;
    struct line *lines = ARENA_NEW(arena, struct line, remarks->distinct.count);
    for (const struct remark *each = remarks->items; each < remarks->items + remarks->count;
         each++) {
        struct line *line = &lines[each->number];
        if (!line->count++)
            *line = (struct line){each, row_label(arena, each->row), 1};
        else if (line->count <= MOST_NAMED)
            line->rows = arena_format(arena, "%s; %s", line->rows, row_label(arena, each->row));
    }
    for (size_t i = 0; i < remarks->distinct.count; i++)
        write_line(arena, &lines[i], row_count, stream);
    if (remarks->count)
        fputc('\n', stream);
}
