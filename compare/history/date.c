#include "compare/history/date.h"

#include "results/reading.h"

#include <string.h>
#include <time.h>

/* As seconds this is in 1973; a thousand times as much is in the year 5138. */
#define EARLIEST_STAMP 1e8

static const char *format_date(struct arena *arena, time_t seconds)
{
    char text[sizeof "2026-12-31T23:00:00Z"];
    struct tm parts;
    return gmtime_r(&seconds, &parts) && strftime(text, sizeof text, "%FT%TZ", &parts)
               ? arena_text(arena, text)
               : NULL;
}

const char *date_from_number(struct arena *arena, double number)
{
    const double seconds = number < 1000 * EARLIEST_STAMP ? number : number / 1000;
    return seconds >= EARLIEST_STAMP && seconds < 1000 * EARLIEST_STAMP
               ? format_date(arena, (time_t)seconds)
               : NULL;
}

/* Reads by the first format that fits, and gives what follows. A format that takes "26" for the
 * year 26 does not fit. */
static const char *read_part(const char *text, const char *const *formats, struct tm *parts)
{
    for (; *formats; formats++) {
        struct tm tried = *parts;
        const char *rest = strptime(text, *formats, &tried);
        if (rest && tried.tm_year >= 0) {
            *parts = tried;
            return rest;
        }
    }
    return text;
}

const char *date_from_text(struct arena *arena, const char *text, enum date_order order)
{
    static const char *const days[] = {"%Y-%m-%d",     "%Y/%m/%d",       "%Y.%m.%d", "%d.%m.%Y",
                                       "%d %b %Y",     "%d-%b-%Y",       "%d-%b-%y", "%b %d, %Y",
                                       "%a, %d %b %Y", "%a %b %d %T %Y", NULL};
    static const char *const ordered_days[][4] = {
        [DAY_FIRST] = {"%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y"},
        [MONTH_FIRST] = {"%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y"}};
    static const char *const times[] = {"%I:%M:%S %p", "%I:%M %p", "%T", "%R", NULL};
    static const char *const zones[] = {" %z", " UTC", " GMT", NULL};
    struct tm parts = {0};
    double number = 0;
    if (parse_measurement(text, &number))
        return date_from_number(arena, number);
    const char *rest = read_part(text, days, &parts);
    if (rest == text)
        rest = read_part(text, ordered_days[order], &parts);
    if (rest == text)
        return NULL;
    rest = read_part(rest + strspn(rest, "T ,"), times, &parts);
    if (*rest == '.')
        rest += strspn(rest, ".0123456789");
    rest = read_part(rest, zones, &parts);
    const long offset = parts.tm_gmtoff;
    return *rest ? NULL : format_date(arena, timegm(&parts) - offset);
}
