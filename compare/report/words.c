#include "compare/report/words.h"

#include <math.h>
#include <string.h>

const char *counted(struct arena *arena, size_t count, const char *noun)
{
    return arena_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *joined(struct arena *arena, const char *one, const char *separator, const char *other)
{
    if (!*one || !*other)
        return *one ? one : other;
    return arena_format(arena, "%s%s%s", one, separator, other);
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

const char *shortened(struct arena *arena, const char *text, size_t most)
{
    static const char gap[] = "…";
    size_t length = strlen(text);
    if (length <= most)
        return text;
    size_t head = (most - strlen(gap)) / 2;
    const char *tail = text + length - head;
    while (head && continues_character(text[head]))
        head--;
    while (continues_character(*tail))
        tail++;
    return arena_format(arena, "%.*s%s%s", (int)head, text, gap, tail);
}

const char *short_percent(struct arena *arena, double ratio)
{
    return arena_format(arena, "%g%%", round(1e4 * ratio) / 100);
}

bool row_is_unchecked(const struct result_row *row)
{
    return row && row->state == ROW_MEASURED && row->check == CHECK_UNCHECKED;
}

const char *unchecked_sentence(struct arena *arena, size_t count)
{
    return count ? arena_format(arena, "The output is unchecked in %s, whose source has no check.",
                                counted(arena, count, "row"))
                 : "";
}

const char *row_warnings(struct arena *arena, const struct result_row *row)
{
    const char *text = "";
    for (size_t i = 0; i < row->warning_count; i++)
        text = joined(arena, text, "; ", row->warnings[i]);
    return text;
}
