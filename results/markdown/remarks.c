#include "results/markdown/remarks.h"

#include "results/text/escape.h"

#include <string.h>

/* A warning that this many rows have is said once. */
enum { FEWEST_JOINED = 3 };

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
    if (row && row->state == ROW_MEASURED && row->check == CHECK_UNCHECKED)
        name_set_add(arena, &texts, "the output is unchecked");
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

static void write_remark(struct arena *arena, const struct remark *remark, const char *subject,
                         FILE *stream)
{
    fprintf(stream, "- %s%s%s%s%s\n", remark->heading, *subject ? ", " : "",
            escape_markdown(arena, subject), *remark->text ? ": " : "",
            escape_markdown(arena, remark->text));
}

void remarks_write(const struct remarks *remarks, size_t row_count, FILE *stream)
{
    struct arena *arena = remarks->arena;
    size_t *uses = ARENA_NEW(arena, size_t, remarks->distinct.count);
    bool *said = ARENA_NEW(arena, bool, remarks->distinct.count);
    for (size_t i = 0; i < remarks->count; i++)
        uses[remarks->items[i].number]++;
    for (size_t i = 0; i < remarks->count; i++) {
        const struct remark *remark = &remarks->items[i];
        const size_t count = uses[remark->number];
        const bool is_all = row_count > 1 && count == row_count;
        const char *label = row_label(arena, remark->row);
        if (!is_all &&
            (count < FEWEST_JOINED || strncmp(remark->heading, "Warning", strlen("Warning")) != 0))
            write_remark(arena, remark, label, stream);
        else if (!said[remark->number])
            write_remark(arena, remark,
                         is_all ? arena_format(arena, "all %zu rows", count)
                                : arena_format(arena, "%s and %zu more rows", label, count - 1),
                         stream);
        said[remark->number] = true;
    }
    if (remarks->count)
        fputc('\n', stream);
}
