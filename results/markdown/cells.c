#include "results/markdown/cells.h"

#include "results/reading.h"
#include "results/support/c_locale.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without indentation and quotation marks. */
static char *copy_line(struct arena *arena, const char *line)
{
    char *text = arena_text_n(arena, line, strcspn(line, "\r\n"));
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

/* GitHub's "2026-01-05T10:00:07.41Z ", also after the job and step of `gh run view --log`, and
 * Jenkins's in brackets. */
static const char *after_log_time(const char *line)
{
    const char *end = line + strcspn(line, "|#\r\n");
    for (const char *field = line; field;
         field = memchr(field + 1, '\t', (size_t)(end > field ? end - field - 1 : 0))) {
        const char *start = field + strspn(field, "\t[");
        size_t length = strspn(start, "0123456789-T:.");
        if (length >= strlen("2026-01-05T10:00:07") && start[4] == '-' && start[10] == 'T' &&
            start[length] == 'Z')
            return start + length + 1 + (start[length + 1] == ']');
    }
    return line;
}

/* What browsers, mail programs and word processors make of spaces and minus signs. */
static const struct {
    const char *pasted, *plain;
} respellings[] = {{"\u00a0", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2007", " "},
                   {"\u2009", " "}, {"\u202f", " "}, {"&nbsp;", " "}, {"\u200b", ""},
                   {"\ufeff", ""},  {"\u2212", "-"}};

/* Copies what starts at `at`, and gives the number of bytes that it took. */
static size_t copy_plain(const char *at, char **out)
{
    const size_t code = *at == '\033' && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;") : 0;
    if (code && at[code] == 'm')
        return code + 1;
    for (size_t i = 0; (*at & 0x80 || *at == '&') && i < COUNT_OF(respellings); i++) {
        if (!strncmp(at, respellings[i].pasted, strlen(respellings[i].pasted))) {
            *out = stpcpy(*out, respellings[i].plain);
            return strlen(respellings[i].pasted);
        }
    }
    *(*out)++ = *at;
    return 1;
}

const char *without_paste_marks(struct arena *arena, const char *text)
{
    char *clean = ARENA_NEW(arena, char, strlen(text) + 1);
    char *out = clean;
    for (const char *line = text, *end = NULL; *line; line = end) {
        end = next_line(line);
        for (const char *at = after_log_time(line); at < end;)
            at += copy_plain(at, &out);
    }
    return clean;
}

static const char *summary_text(struct arena *arena, const char *line)
{
    static const char *const nameless[] = {"result", "table",  "detail",
                                           "click",  "expand", "compar"};
    const char *tag = memmem(line, strcspn(line, "|\r\n"), "<summary>", strlen("<summary>"));
    if (!tag)
        return NULL;
    char *text = copy_line(arena, tag);
    char *out = text;
    for (const char *in = text; *in; in++) {
        size_t name = *in == '<' ? 1 + strspn(in + 1, "/abcdefghijklmnopqrstuvwxyz123456") : 0;
        if (name && in[name] == '>')
            in += name;
        else
            *out++ = *in;
    }
    *out = '\0';
    for (size_t i = 0; i < COUNT_OF(nameless); i++)
        if (strcasestr(text, nameless[i]))
            return NULL;
    return *text ? plain_text(text) : NULL;
}

const char *heading_text(struct arena *arena, const char *line)
{
    const char *marks = line + strspn(line, " \t>");
    size_t level = strspn(marks, "#");
    if (!level || !isblank((unsigned char)marks[level]))
        return summary_text(arena, line);
    return plain_text(copy_line(arena, marks) + level);
}

/* A table that is copied from a web page or a spreadsheet has tabs between its cells. */
static struct cells split_at_tabs(struct arena *arena, const char *line)
{
    struct cells cells = {0};
    for (char *rest = arena_text_n(arena, line, strcspn(line, "\r\n")); rest;)
        *ARENA_APPEND(arena, cells.texts, cells.count) = plain_text(strsep(&rest, "\t"));
    return cells;
}

struct cells split_cells(struct arena *arena, const char *line)
{
    struct cells cells = {0};
    if (line[strcspn(line, "|\r\n")] != '|')
        return line[strcspn(line, "\t\r\n")] == '\t' ? split_at_tabs(arena, line) : cells;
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

bool parse_interval_cell(const char *cell, struct printed *time)
{
    char centre[64];
    const char *close = strchr(cell, ']');
    snprintf(centre, sizeof centre, "%.*s", (int)strcspn(cell, "["), cell);
    if (parse_time_cell(trim_spaces(centre), time) || !close)
        return !isnan(time->value) || !*cell;
    snprintf(centre, sizeof centre, "%.*s%s", (int)strcspn(cell, " ["), cell, close + 1);
    return parse_time_cell(centre, time);
}

bool parse_bounds_cell(const char *cell, struct printed *time)
{
    char centre[64];
    const char *open = strchr(cell, '[');
    const char *slash = open ? strchr(open, '/') : NULL;
    const char *close = slash ? strchr(slash, ']') : NULL;
    if (!close)
        return parse_time_cell(cell, time);
    const char *digits = slash + 1 + strspn(slash + 1, " ");
    snprintf(centre, sizeof centre, "%.*s%.*s%s", (int)(open - cell), cell,
             (int)strcspn(digits, " /]"), digits, close + 1);
    return parse_time_cell(centre, time);
}

bool parse_seconds_cell(const char *cell, struct printed *time)
{
    return parse_cell(cell, (const struct printed_unit[]){{"", 1}, {0}}, time);
}

bool parse_bare_percent_cell(const char *cell, struct printed *ratio)
{
    return parse_cell(cell, (const struct printed_unit[]){{"", 100}, {"%", 100}, {0}}, ratio);
}

bool parse_percent_cell(const char *cell, struct printed *ratio)
{
    static const struct printed_unit units[] = {{"%", 100}, {0}};
    return parse_cell(cell, units, ratio);
}
