#include "harness/protocol/option.h"

#include "results/support/selection.h"

#include <stdio.h>
#include <string.h>

bool set_flag(void *field, const char *text, struct error *error)
{
    (void)text;
    (void)error;
    *(bool *)field = true;
    return true;
}

bool set_text(void *field, const char *text, struct error *error)
{
    *(const char **)field = text;
    return *text || FAIL(error, "the value is empty");
}

static bool set_at_least(int least, void *field, const char *text, struct error *error)
{
    int64_t value = 0;
    if (!parse_integer(text, &value) || value < least)
        return FAIL(error, "'%s' is not a whole number of at least %d", text, least);
    *(uint64_t *)field = (uint64_t)value;
    return true;
}

bool set_count(void *field, const char *text, struct error *error)
{
    return set_at_least(1, field, text, error);
}

bool set_whole(void *field, const char *text, struct error *error)
{
    return set_at_least(0, field, text, error);
}

bool set_seconds(void *field, const char *text, struct error *error)
{
    double *seconds = field;
    return (parse_real(text, seconds) && *seconds > 0) ||
           FAIL(error, "'%s' is not a number of seconds above 0", text);
}

bool set_percent(void *field, const char *text, struct error *error)
{
    char number[64];
    size_t length = strlen(text);
    double percent = 0;
    snprintf(number, sizeof number, "%.*s", (int)length - (length && text[length - 1] == '%'),
             text);
    if (length >= sizeof number || !parse_real(number, &percent) || percent < 0)
        return FAIL(error, "'%s' is not a percentage of at least 0", text);
    *(double *)field = percent / 100;
    return true;
}

bool parse_choice(const char *text, const char *const *names, int *index, struct error *error)
{
    for (*index = 0; names[*index]; ++*index)
        if (!strcmp(text, names[*index]))
            return true;
    error_set(error, "'%s' is not one of:", text);
    for (; *names; names++) {
        size_t used = strlen(error->text);
        snprintf(error->text + used, sizeof error->text - used, " %s%s", *names,
                 names[1] ? "," : "");
    }
    return false;
}
