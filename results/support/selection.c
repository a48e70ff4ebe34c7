#include "results/support/selection.h"

#include "results/support/c_locale.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EXPONENT = 62 };

const char axis_help[] =
    "-a, or --axis, replaces the values of an axis. After -b it applies to that benchmark,\n"
    "and before the first -b to all of them. On a type axis it picks among the types.\n"
    "\n"
    "  -a Elements=1000              one value\n"
    "  -a 'T=[I32,F64]'              a list\n"
    "  -a 'Blocks=[1:4]'             a range with both its ends: 1, 2, 3, 4\n"
    "  -a 'Ratio=[0:1:0.25]'         a range with a step\n"
    "  -a 'Elements[pow2]=[16,20]'   exponents: 65536 and 1048576\n"
    "\n"
    "Ranges and [pow2] are for numbers; an axis of text gets each value as it was typed.\n"
    "--list shows every benchmark's axes.\n";

static bool parse_decimal(const char *text, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno;
}

static bool parse_exponent(const char *text, int64_t *value)
{
    int64_t exponent = 0;
    if (!parse_decimal(text, &exponent) || exponent < 0 || exponent > MAX_EXPONENT)
        return false;
    *value = INT64_C(1) << exponent;
    return true;
}

bool parse_integer(const char *text, int64_t *value)
{
    return strncmp(text, "2^", 2) ? parse_decimal(text, value) : parse_exponent(text + 2, value);
}

bool parse_real(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod_l(text, &end, c_locale());
    return end != text && !*end && isfinite(*value);
}

size_t axis_name_length(const char *name)
{
    size_t length = strlen(name);
    const char *brace = strrchr(name, '{');
    return brace && brace != name && name[length - 1] == '}' ? (size_t)(brace - name) : length;
}

bool axis_names_match(const char *one, const char *other)
{
    size_t length = axis_name_length(one);
    return length == axis_name_length(other) && !strncmp(one, other, length);
}

bool whole_name_matches(const char *pattern, const char *name)
{
    return !strcmp(pattern, name) || fnmatch(pattern, name, 0) == 0;
}

bool benchmark_pattern_matches(const char *pattern, const char *name)
{
    const char *slash = strchr(name, '/');
    if (!slash)
        return whole_name_matches(pattern, name);
    char executable[NAME_MAX + 1];
    snprintf(executable, sizeof executable, "%.*s", (int)(slash - name), name);
    return whole_name_matches(pattern, name) || whole_name_matches(pattern, executable) ||
           whole_name_matches(pattern, slash + 1);
}

static char *trimmed(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static bool add_value(struct arena *arena, struct axis_choice *choice, const char *text,
                      const char *typed, struct error *error)
{
    int64_t whole = 0;
    if (!*text)
        return FAIL(error, "a value is empty");
    if (choice->pow2 && !parse_exponent(text, &whole))
        return FAIL(error, "'%s' is not an exponent from 0 to %d", text, MAX_EXPONENT);
    if (choice->pow2 || (!strncmp(text, "2^", 2) && parse_integer(text, &whole)))
        text = arena_format(arena, "%" PRId64, whole);
    size_t typed_count = choice->value_count;
    *ARENA_APPEND(arena, choice->typed, typed_count) = typed;
    *ARENA_APPEND(arena, choice->values, choice->value_count) = text;
    return true;
}

static bool parse_range(struct arena *arena, const char *text, double bounds[3])
{
    char *rest = arena_text(arena, text);
    size_t count = 0;
    bounds[2] = 1;
    while (rest)
        if (count == 3 || !parse_real(trimmed(strsep(&rest, ":")), &bounds[count++]))
            return false;
    return count > 1;
}

/* Text with colons that is no range of numbers, such as cub::Sum or 16:9, is an ordinary value. */
static bool add_item(struct arena *arena, struct axis_choice *choice, const char *item,
                     struct error *error)
{
    double bounds[3];
    /* The slack keeps the last value of 0:1:0.1 despite rounding. */
    const double steps =
        parse_range(arena, item, bounds) ? floor((bounds[1] - bounds[0]) / bounds[2] + 1e-9) : NAN;
    if (!(steps >= 0 && steps < MAX_RANGE_VALUES))
        return add_value(arena, choice, item, item, error);
    for (int step = 0; step <= (int)steps; step++) {
        const char *value = arena_format(arena, "%.15g", bounds[0] + step * bounds[2]);
        if (!add_value(arena, choice, value, item, error))
            return false;
    }
    return true;
}

bool axis_choice_parse_list(struct arena *arena, struct axis_choice *choice, const char *list,
                            struct error *error)
{
    for (char *rest = arena_text(arena, list); rest;)
        if (!add_item(arena, choice, trimmed(strsep(&rest, ",")), error))
            return false;
    return true;
}

static bool parse_axis_choice(struct arena *arena, const char *text, struct axis_choice *choice,
                              struct error *error)
{
    char *values = arena_text(arena, text);
    char *name = trimmed(strsep(&values, "="));
    if (!values || !*name)
        return FAIL(error, "expected NAME=VALUE or NAME=[A,B]");
    char *rest = name;
    *choice = (struct axis_choice){.name = trimmed(strsep(&rest, "["))};
    if (rest) {
        const char *flag = trimmed(strsep(&rest, "]"));
        choice->pow2 = !strcmp(flag, "pow2");
        if (!rest || *rest || (*flag && !choice->pow2))
            return FAIL(error, "unknown flag after %s; the only one is [pow2]", choice->name);
    }

    values = trimmed(values);
    if (*values != '[')
        return add_value(arena, choice, values, values, error);
    size_t last = strlen(values) - 1;
    if (values[last] != ']')
        return FAIL(error, "the list has no closing ]");
    values[last] = '\0';
    return axis_choice_parse_list(arena, choice, values + 1, error);
}

void selection_add_benchmark(struct selection *selection, const char *pattern)
{
    ARENA_APPEND(selection->arena, selection->benchmarks, selection->benchmark_count)->pattern =
        pattern;
}

bool selection_add_axis(struct selection *selection, const char *text, struct error *error)
{
    struct axis_choice choice;
    if (!parse_axis_choice(selection->arena, text, &choice, error))
        return FAIL_WITHIN(error, "%s", text);
    struct axis_choices *axes = selection->benchmark_count
                                    ? &selection->benchmarks[selection->benchmark_count - 1].axes
                                    : &selection->common_axes;
    *ARENA_APPEND(selection->arena, axes->items, axes->count) = choice;
    return true;
}
