#include "results/text/units.h"

#include "results/support/c_locale.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *scaled(struct arena *arena, double number, const char *unit)
{
    return isnan(number) ? "" : arena_format(arena, "%.3f %s", number, unit);
}

const char *format_duration(struct arena *arena, double seconds)
{
    double size = fabs(seconds);
    if (size >= 1)
        return scaled(arena, seconds, "s");
    if (size >= 1e-3)
        return scaled(arena, seconds * 1e3, "ms");
    if (size >= 1e-6 || size == 0)
        return scaled(arena, seconds * 1e6, "us");
    return scaled(arena, seconds * 1e9, "ns");
}

const char *format_duration_change(struct arena *arena, double ref, double cmp)
{
    double change = cmp - ref;
    if (fmin(ref, cmp) < 1e-6 && fabs(change) < 1e-6)
        return scaled(arena, change * 1e9, "ns");
    if (change > -1 && change < 1e-3)
        return scaled(arena, change * 1e6, "us");
    return format_duration(arena, change);
}

const char *format_percent(struct arena *arena, double ratio)
{
    if (isnan(ratio))
        return "";
    return arena_format(arena, "%.2f%s", ratio * 100, isinf(ratio) ? "" : "%");
}

const char *format_signed_percent(struct arena *arena, double ratio)
{
    bool positive = !isnan(ratio) && !signbit(ratio);
    return arena_format(arena, "%s%s", positive ? "+" : "", format_percent(arena, ratio));
}

/* Divides until the number is under `base`, and says how often. */
static size_t reduce(double *number, double base, size_t most)
{
    size_t steps = 0;
    for (; fabs(*number) >= base && steps < most; steps++)
        *number /= base;
    return steps;
}

const char *format_rate(struct arena *arena, double per_second, const char *unit)
{
    static const char *const prefixes[] = {"", "K", "M", "G", "T", "P"};
    if (isnan(per_second))
        return "";
    size_t steps = reduce(&per_second, 1000, COUNT_OF(prefixes) - 1);
    return arena_format(arena, "%.3f%s%s%s", per_second, *unit ? " " : "", prefixes[steps], unit);
}

const char *format_bytes(struct arena *arena, double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t steps = reduce(&bytes, 1024, COUNT_OF(units) - 1);
    if (steps || isnan(bytes))
        return scaled(arena, bytes, units[steps]);
    return arena_format(arena, "%.0f B", bytes);
}

const char *format_number(struct arena *arena, double number)
{
    if (isnan(number))
        return "";
    return arena_format(arena, "%.*g", number == floor(number) ? DBL_DIG : 6, number);
}

const char *format_exact(struct arena *arena, double number)
{
    char text[32] = "";
    locale_t users = uselocale(c_locale());
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && !isnan(number); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    uselocale(users);
    return arena_text(arena, text);
}
