#include "harness/driver/tune/table.h"

#include "harness/protocol/value.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define HEADING "/* warpmark tune, format 1: sm, type, max_elements, {%s} */"
#define TYPE_PREFIX "WM_"
#define SEPARATORS "{}, \t\r\n"

static const char *heading(struct arena *arena, const struct space *space)
{
    const char *names = "";
    for (size_t i = 0; i < space->axis_count; i++)
        names = arena_format(arena, "%s%s%s", names, i ? ", " : "", space->axes[i].name);

    /* An axis's name must not end the comment or the line. */
    char *safe = arena_text(arena, names);
    for (char *character = safe; *character; character++)
        if (*character == '*' || iscntrl((unsigned char)*character))
            *character = '_';
    return arena_format(arena, HEADING, safe);
}

static const char *line_text(struct arena *arena, const struct space *space, const wm_tuned *line)
{
    const char *values = "";
    for (size_t i = 0; i < space->axis_count; i++)
        values = arena_format(arena, "%s%s%" PRId64, values, i ? ", " : "", line->values[i]);
    return arena_format(arena, "{%s, " TYPE_PREFIX "%s, %s, {%s}},",
                        line->sm == WM_HOST_SM ? "WM_HOST_SM" : arena_format(arena, "%d", line->sm),
                        type_name(line->type),
                        line->max_elements == UINT64_MAX
                            ? "UINT64_MAX"
                            : arena_format(arena, "%" PRIu64, line->max_elements),
                        values);
}

void tuned_table_write(const struct tuned_table *table, FILE *stream)
{
    fprintf(stream, "%s\n", heading(table->arena, table->space));
    for (size_t i = 0; i < table->count; i++)
        fprintf(stream, "%s\n", line_text(table->arena, table->space, &table->lines[i]));
}

static bool same_but_for_spaces(const char *one, const char *other)
{
    for (;; one++, other++) {
        one += strspn(one, " \t\r\n");
        other += strspn(other, " \t\r\n");
        if (*one != *other || !*one)
            return *one == *other;
    }
}

static const char *next_word(char *text, char **rest)
{
    const char *word = strtok_r(text, SEPARATORS, rest);
    return word ? word : "";
}

/* Reads loosely, and accepts only what it would write itself. */
static bool parse_line(const struct tuned_table *table, const char *text, wm_tuned *line)
{
    char *rest = NULL;
    const char *sm = next_word(arena_text(table->arena, text), &rest);
    const char *type = next_word(NULL, &rest);
    const char *size = next_word(NULL, &rest);
    line->sm = strcmp(sm, "WM_HOST_SM") == 0 ? WM_HOST_SM : (int)strtol(sm, NULL, 10);
    line->max_elements = strcmp(size, "UINT64_MAX") == 0 ? UINT64_MAX : strtoull(size, NULL, 10);
    for (size_t i = 0; i < table->space->axis_count; i++)
        line->values[i] = strtoll(next_word(NULL, &rest), NULL, 10);
    return line->sm != 0 && strlen(type) > strlen(TYPE_PREFIX) &&
           type_from_name(type + strlen(TYPE_PREFIX), &line->type) &&
           same_but_for_spaces(text, line_text(table->arena, table->space, line));
}

static bool add_line(struct tuned_table *table, const char *text, struct error *error)
{
    wm_tuned line = {0};
    if (!parse_line(table, text, &line))
        return FAIL(error, "expected {SM, WM_TYPE, MAX_ELEMENTS, {%zu values}},",
                    table->space->axis_count);
    if (table->count && !tuned_line_precedes(&table->lines[table->count - 1], &line))
        return FAIL(error, "lines must rise by architecture, type and size");
    *ARENA_APPEND(table->arena, table->lines, table->count) = line;
    return true;
}

static bool check_heading(const struct tuned_table *table, const char *text, struct error *error)
{
    const char *wanted = heading(table->arena, table->space);
    return same_but_for_spaces(text, wanted) ||
           FAIL(error, "expected %s; for other axes or formats, empty the file and tune again",
                wanted);
}

static bool read_lines(struct tuned_table *table, FILE *stream, struct error *error)
{
    char *text = NULL;
    size_t room = 0;
    bool headed = false;
    bool valid = true;
    ssize_t length = 0;
    for (size_t number = 1; valid && (length = getline(&text, &room, stream)) >= 0; number++) {
        if (strlen(text) != (size_t)length) {
            valid = FAIL(error, "this is no text");
        } else if (!same_but_for_spaces(text, "")) {
            valid = headed ? add_line(table, text, error) : check_heading(table, text, error);
            headed = true;
        }
        if (!valid)
            error_add_context(error, "line %zu", number);
    }
    free(text);
    return valid && (!ferror(stream) || FAIL(error, "%s", strerror(errno)));
}

bool tuned_table_read(struct tuned_table *table, const char *path, struct error *error)
{
    FILE *stream = fopen(path, "r");
    if (!stream)
        return errno == ENOENT || FAIL(error, "%s: %s", path, strerror(errno));
    bool valid = read_lines(table, stream, error);
    fclose(stream);
    return valid || FAIL_WITHIN(error, "%s", path);
}
