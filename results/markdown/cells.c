#include "results/markdown/cells.h"

#include "results/reading.h"
#include "results/support/c_locale.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char no_break_space[] = "\xc2\xa0";

/* Without indentation and quotation marks. Browsers hand out no-break spaces when copying. */
static char *copy_line(struct arena *arena, const char *line)
{
    char *text = arena_text_n(arena, line, strcspn(line, "\r\n"));
    for (char *space = strstr(text, no_break_space); space; space = strstr(space, no_break_space))
        memset(space, ' ', strlen(no_break_space));
    return trim_spaces(text + strspn(text, " \t>"));
}

static const char *plain_text(char *text)
{
    text = trim_spaces(text);
    for (size_t length = strlen(text);
         length > 2 && strchr("*`", *text) && text[length - 1] == *text; length -= 2) {
        text[length - 1] = '\0';
        text++;
    }
    char *out = text;
    for (const char *in = text; *in; in++) {
        in += *in == '\\' && ispunct((unsigned char)in[1]);
        *out++ = *in;
    }
    *out = '\0';
    return text;
}

const char *heading_text(struct arena *arena, const char *line)
{
    const char *marks = line + strspn(line, " \t>");
    size_t level = strspn(marks, "#");
    if (!level || !isblank((unsigned char)marks[level]))
        return NULL;
    return plain_text(copy_line(arena, marks) + level);
}

struct cells split_cells(struct arena *arena, const char *line)
{
    struct cells cells = {0};
    if (line[strcspn(line, "|\r\n")] != '|')
        return cells;
    char *start = copy_line(arena, line);
    /* People colour rows by pasting them as a diff. */
    char *border = start + strspn(start, "+-! ");
    cells.bordered = *border == '|';
    start = cells.bordered ? border + 1 : start;
    while (*start) {
        char *end = start;
        while (*end && *end != '|')
            end += *end == '\\' && end[1] ? 2 : 1;
        char *next = end + (*end == '|');
        *end = '\0';
        *ARENA_APPEND(arena, cells.texts, cells.count) = plain_text(start);
        start = next;
    }
    return cells;
}

bool is_rule(const char *line)
{
    size_t length = strcspn(line, "\r\n");
    return strspn(line, "|-:+> \t") == length && memchr(line, '|', length) &&
           memchr(line, '-', length);
}

struct printed_unit {
    const char *name;
    double divisor;
};

static bool parse_cell(const char *cell, const struct printed_unit *units, struct printed *printed)
{
    char *rest = NULL;
    double number = strtod_l(cell, &rest, c_locale());
    *printed = (struct printed){NAN, NAN};
    if (rest == cell)
        return !*cell;
    const char *point = strchr(cell, '.');
    double decimals = point ? (double)strspn(point + 1, "0123456789") : 0;
    for (; units->name; units++) {
        if (!strcmp(rest + strspn(rest, " "), units->name) || (!*rest && !isfinite(number))) {
            printed->value = number / units->divisor;
            printed->rounding = pow(10, -decimals) / 2 / units->divisor;
            return true;
        }
    }
    return false;
}

bool parse_time_cell(const char *cell, struct printed *time)
{
    static const struct printed_unit units[] = {
        {"s", 1}, {"ms", 1e3}, {"us", 1e6}, {"\u00b5s", 1e6}, {"\u03bcs", 1e6}, {"ns", 1e9}, {0}};
    return parse_cell(cell, units, time);
}

bool parse_percent_cell(const char *cell, struct printed *ratio)
{
    static const struct printed_unit units[] = {{"%", 100}, {0}};
    return parse_cell(cell, units, ratio);
}
