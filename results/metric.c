#include "results/metric.h"

#include "results/text/units.h"

#include <fnmatch.h>
#include <string.h>

static const struct {
    const char *hint, *suffix;
    bool is_rate;
} units[UNITS] = {
    [UNIT_NONE] = {NULL, "", false},
    [UNIT_SECONDS] = {"duration", " (sec)", false},
    [UNIT_BYTES] = {"bytes", " (bytes)", false},
    [UNIT_RATIO] = {"percentage", "", false},
    [UNIT_HERTZ] = {"frequency", "", false},
    [UNIT_ITEMS_PER_SECOND] = {"item_rate", " (elem/sec)", true},
    [UNIT_BYTES_PER_SECOND] = {"byte_rate", " (bytes/sec)", true},
    [UNIT_FLOPS] = {"flop_rate", " (flop/sec)", true},
};

#define DURATION .hint = "duration", .unit = UNIT_SECONDS
#define RATE(hint_, unit_) .hint = (hint_), .unit = (unit_), .higher_is_better = true

const struct metric known_metrics[KNOWN_METRICS] = {
    [METRIC_CPU_TIME] = {"nv/cold/time/cpu/mean", "cpu-time", "CPU Time", DURATION,
                         .sampled = true},
    [METRIC_GPU_TIME] = {"nv/cold/time/gpu/mean", "gpu-time", "GPU Time", DURATION,
                         .sampled = true},
    [METRIC_ITEM_RATE] = {"nv/cold/bw/item_rate", "item-rate", "Elem/s",
                          RATE("item_rate", UNIT_ITEMS_PER_SECOND)},
    [METRIC_BYTE_RATE] = {"nv/cold/bw/global/bytes_per_second", "bandwidth", "GlobalMem BW",
                          RATE("byte_rate", UNIT_BYTES_PER_SECOND)},
    [METRIC_UTILIZATION] = {"nv/cold/bw/global/utilization", "utilization", "BWUtil",
                            RATE("percentage", UNIT_RATIO)},
    [METRIC_BATCH_TIME] = {"nv/batch/time/gpu/mean", "batch-time", "Batch GPU", DURATION},
    [METRIC_SCRATCH] = {"warpmark/scratch", "scratch", "Scratch", "bytes", .unit = UNIT_BYTES,
                        .hidden = true, .exact = true},
    [METRIC_DEVICE_TIME] = {"warpmark/time/device/mean", "device-time", "Device Time", DURATION,
                            .sampled = true},
    [METRIC_FLOP_RATE] = {"warpmark/flop_rate", "flop-rate", "FLOP/s",
                          RATE("flop_rate", UNIT_FLOPS)},
    [METRIC_LARGEST_ERROR] = {"warpmark/largest_error", "largest-error", "Largest Error",
                              .exact = true},
    [METRIC_CLOCK_RATE] = {"nv/cold/sm_clock_rate/mean", "sm-clock", "SM Clock",
                           RATE("frequency", UNIT_HERTZ), .hidden = true},
    [METRIC_WALLTIME] = {"nv/cold/walltime", "walltime", "Walltime", DURATION, .hidden = true},
};

bool metric_is_known(const struct metric *metric)
{
    return (uintptr_t)metric - (uintptr_t)known_metrics < sizeof known_metrics;
}

const struct metric *metric_with_tag(const char *tag)
{
    static const char cold[] = "nv/cold/", cpu_only[] = "nv/cpu_only/";
    const bool on_host = !strncmp(tag, cpu_only, strlen(cpu_only));
    for (const struct metric *metric = known_metrics; metric_is_known(metric); metric++)
        if (on_host && !strncmp(metric->tag, cold, strlen(cold))
                ? !strcmp(metric->tag + strlen(cold), tag + strlen(cpu_only))
                : !strcmp(metric->tag, tag))
            return metric;
    return NULL;
}

bool metric_is_called(const struct metric *metric, const char *text)
{
    return !strcmp(text, metric->name) || !strcmp(text, metric->title) ||
           !strcmp(text, metric->tag);
}

const char *metric_format(struct arena *arena, const struct metric *metric, double value)
{
    switch (metric->unit) {
    case UNIT_SECONDS:
        return format_duration(arena, value);
    case UNIT_BYTES:
        return format_bytes(arena, value);
    case UNIT_RATIO:
        return format_percent(arena, value);
    case UNIT_HERTZ:
        return format_rate(arena, value, "Hz");
    case UNIT_BYTES_PER_SECOND:
        return format_rate(arena, value, "B/s");
    case UNIT_ITEMS_PER_SECOND:
    case UNIT_FLOPS:
        return format_rate(arena, value, "");
    default:
        return format_number(arena, value);
    }
}

static bool same_text(const char *one, const char *other)
{
    return one && other ? !strcmp(one, other) : one == other;
}

static const char *copy(struct arena *arena, const char *text)
{
    return text ? arena_text(arena, text) : NULL;
}

bool names_a_rate(const char *name)
{
    static const char *const patterns[] = {
        "*@(/|per[ _-])*( )?(n|u|µ|μ|m|nano|micro|milli)@(s|sec?(ond)?(s))?([!a-z]*)",
        "*@(/|per[ _-])*( )@(min?(ute)|h?(r|our)|day|cycle)?([!a-z]*)",
        "*per?(?)sec*",
        "?(*[!a-z])@(@(f|q|r|t|io|op|mi)ps|rpm|ipc|?([kmgtp])@(bps|flops|hz))?([!a-z]*)",
        "?(*[!a-z])[kmgt]@(o|p|s|u|te)ps?([!a-z]*)",
        "?(*[!a-z])s?(ec)@(?(^)-1|⁻¹)",
        "*@(throughput|bandwidth|speedup)*",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (!fnmatch(patterns[i], name, FNM_CASEFOLD | FNM_EXTMATCH))
            return true;
    return false;
}

const struct metric *metric_of_summary(struct arena *arena, struct metric_set *set,
                                       struct metric summary)
{
    const char *name = summary.name ? summary.name : summary.tag;
    size_t number = name_set_find(&set->tags, summary.tag);
    const struct metric *last = number == NAME_ABSENT ? NULL : set->items[number];
    if (last && !strcmp(last->name, name) && same_text(last->hint, summary.hint) &&
        same_text(last->description, summary.description) && last->hidden == summary.hidden &&
        last->whole == summary.whole)
        return last;

    struct metric *metric = ARENA_NEW(arena, struct metric, 1);
    *metric = (struct metric){.tag = copy(arena, summary.tag),
                              .hint = copy(arena, summary.hint),
                              .description = copy(arena, summary.description),
                              .hidden = summary.hidden,
                              .whole = summary.whole,
                              .exact = true};
    metric->name = metric->title = copy(arena, name);
    for (enum unit unit = 0; unit < UNITS; unit++)
        if (same_text(summary.hint, units[unit].hint))
            metric->unit = unit;
    /* A source may give a rate no hint, as in "Mrows/s". */
    metric->higher_is_better = units[metric->unit].is_rate || (!metric->unit && names_a_rate(name));
    if (last)
        return set->items[number] = metric;
    name_set_add(arena, &set->tags, metric->tag);
    return *ARENA_APPEND(arena, set->items, set->count) = metric;
}

static const struct metric *figure(struct arena *arena, struct metric_set *set, const char *name,
                                   const char *hint)
{
    struct arena scratch = {0};
    const char *tag = arena_format(&scratch, "warpmark/figure/%s", name);
    const struct metric *metric =
        metric_of_summary(arena, set, (struct metric){.tag = tag, .name = name, .hint = hint});
    arena_free(&scratch);
    return metric;
}

const struct metric *metric_of_figure(struct arena *arena, struct metric_set *set, const char *name)
{
    return figure(arena, set, name, NULL);
}

const struct metric *metric_of_column(struct arena *arena, struct metric_set *set,
                                      const char *title)
{
    const char *suffix = strrchr(title, ' ');
    const char *hint = NULL;
    for (enum unit unit = 0; unit < UNITS; unit++)
        if (same_text(suffix, units[unit].suffix))
            hint = units[unit].hint;
    return figure(arena, set, title, hint);
}

const char *metric_column_title(struct arena *arena, const struct metric *metric)
{
    const char *suffix = units[metric->unit].suffix;
    if (same_text(strrchr(metric->title, ' '), suffix))
        return metric->title;
    return arena_format(arena, "%s%s", metric->title, suffix);
}
