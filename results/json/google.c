#include "results/json/google.h"

#include "results/json/read_state.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct google_case {
    const char *name;
    enum row_state state;
    const char *reason;
    double *times; /* of the repetitions */
    size_t time_count;
    double item_rate_sum, byte_rate_sum;
    /* From the aggregates, which are all there is after --benchmark_report_aggregates_only. */
    double mean, deviation, median, item_rate, byte_rate;
    uint64_t repetitions;
};

bool is_google_run(const cJSON *entry)
{
    return json_member(entry, "run_type") || json_member(entry, "real_time");
}

static bool read_time(const cJSON *run, double *seconds, struct error *error)
{
    static const char *const units[] = {"ns", "us", "ms", "s", NULL};
    static const double per_second[] = {1e9, 1e6, 1e3, 1};
    int unit = find_name(json_text(run, "time_unit"), units);
    if (unit < 0)
        return FAIL(error, "\"time_unit\" is none of ns, us, ms and s");
    *seconds = json_number(run, "real_time") / per_second[unit];
    return true;
}

static struct google_case *find_case(struct reading *reading, struct google_reader *google,
                                     const char *name, double family)
{
    /* Two families may have the same name. */
    const char *key = arena_format(reading->scratch, "%g %s", family, name);
    size_t number = name_set_add(reading->scratch, &google->keys, key);
    if (number == google->case_count)
        *ARENA_APPEND(reading->scratch, google->cases, google->case_count) =
            (struct google_case){.name = name,
                                 .mean = NAN,
                                 .deviation = NAN,
                                 .median = NAN,
                                 .item_rate = NAN,
                                 .byte_rate = NAN};
    return &google->cases[number];
}

static void add_aggregate(struct google_case *found, const cJSON *run, const char *kind,
                          double seconds)
{
    if (!strcmp(kind, "stddev"))
        found->deviation = seconds;
    if (!strcmp(kind, "median"))
        found->median = seconds;
    if (!strcmp(kind, "mean")) {
        found->mean = seconds;
        found->item_rate = json_number(run, "items_per_second");
        found->byte_rate = json_number(run, "bytes_per_second");
        count_from_number(json_number(run, "iterations"), &found->repetitions);
    }
}

bool google_add_run(struct reading *reading, struct google_reader *google, const cJSON *run)
{
    static const char *const useful_aggregates[] = {"mean", "median", "stddev", NULL};
    const char *aggregate = json_text(run, "aggregate_name");
    const char *name =
        json_text_copy(reading->scratch, run, json_text(run, "run_name") ? "run_name" : "name");
    double seconds = 0;
    if (!name)
        return FAIL(reading->error, "a Google Benchmark run has no name");
    if (aggregate && find_name(aggregate, useful_aggregates) < 0)
        return true;
    struct google_case *found = find_case(reading, google, name, json_number(run, "family_index"));
    if (cJSON_IsTrue(json_member(run, "error_occurred"))) {
        found->state = ROW_ERROR;
        found->reason = json_text_copy(reading->arena, run, "error_message");
    } else if (cJSON_IsTrue(json_member(run, "skipped")) && found->state != ROW_ERROR) {
        found->state = ROW_SKIPPED;
        found->reason = json_text_copy(reading->arena, run, "skip_message");
    } else if (!read_time(run, &seconds, reading->error)) {
        return false;
    } else if (aggregate) {
        add_aggregate(found, run, aggregate, seconds);
    } else {
        *ARENA_APPEND(reading->scratch, found->times, found->time_count) = seconds;
        found->item_rate_sum += json_number(run, "items_per_second");
        found->byte_rate_sum += json_number(run, "bytes_per_second");
    }
    return true;
}

/* Each repetition is itself a mean of many calls, so two of them already give a noise. */
static void use_repetitions(struct reading *reading, const struct google_case *found,
                            struct known_timings *known)
{
    double count = (double)found->time_count;
    double mean = 0;
    double squares = 0;
    float *samples = ARENA_NEW(reading->scratch, float, found->time_count);
    for (size_t i = 0; i < found->time_count; i++) {
        samples[i] = fabs(found->times[i]) <= FLT_MAX ? (float)found->times[i] : INFINITY;
        mean += found->times[i] / count;
    }
    for (size_t i = 0; i < found->time_count; i++)
        squares += pow(found->times[i] - mean, 2);
    struct timing *time = &known->of[METRIC_CPU_TIME];
    *time = timing_from_samples(reading->arena, samples, found->time_count);
    time->mean = mean;
    time->noise = count > 1 ? sqrt(squares / (count - 1)) / mean : INFINITY;
    known->of[METRIC_ITEM_RATE].mean = found->item_rate_sum / count;
    known->of[METRIC_BYTE_RATE].mean = found->byte_rate_sum / count;
}

static void fill_row(struct reading *reading, const struct google_case *found,
                     struct result_row *row)
{
    row->state = found->state;
    row->reason = found->reason;
    if (found->state != ROW_MEASURED)
        return;
    struct known_timings known = no_known_timings();
    struct timing *time = &known.of[METRIC_CPU_TIME];
    time->mean = found->mean;
    time->noise = found->deviation / found->mean;
    time->median = found->median;
    time->count = found->repetitions;
    known.of[METRIC_ITEM_RATE].mean = found->item_rate;
    known.of[METRIC_BYTE_RATE].mean = found->byte_rate;
    if (found->time_count)
        use_repetitions(reading, found, &known);
    reading_add_known(reading, row, &known);
}

/* In "Fixture/Test/8/cols:64/repeats:5", numbers are axes, settings go, and the rest is a name. */
static bool split_name(struct reading *reading, const char *whole, const char **name,
                       struct result_row *row)
{
    static const char *const settings[] = {"repeats", "iterations", "min_time", "min_warmup_time",
                                           NULL};
    char *rest = arena_text(reading->scratch, whole);
    char *joined = ARENA_NEW(reading->arena, char, strlen(whole) + 1);
    *name = joined;
    joined = stpcpy(joined, strsep(&rest, "/"));
    while (rest) {
        char *part = strsep(&rest, "/");
        char *colon = strrchr(part, ':');
        const char *value = colon ? colon + 1 : part;
        double number = 0;
        if (!parse_measurement(value, &number) || !isfinite(number)) {
            joined = stpcpy(stpcpy(joined, "/"), part);
            continue;
        }
        const char *axis_name = colon ? arena_text_n(reading->arena, part, (size_t)(colon - part))
                                      : arena_format(reading->arena, "Arg%zu", row->axis_count);
        if (find_name(axis_name, settings) >= 0)
            continue;
        struct axis_value *axis = reading_add_axis(reading, row);
        if (!axis)
            return false;
        *axis = axis_value_from_text(reading->arena, axis_name, value);
    }
    return true;
}

bool google_finish(struct reading *reading, const struct google_reader *google, const cJSON *root,
                   struct result *result)
{
    struct result_benchmark *benchmark = NULL;
    for (size_t i = 0; i < google->case_count; i++) {
        struct result_row named = {0};
        const char *name = NULL;
        if (!split_name(reading, google->cases[i].name, &name, &named))
            return false;
        if (!benchmark || strcmp(benchmark->name, name) != 0)
            benchmark = result_add_benchmark(reading->arena, result, name);
        struct result_row *row = reading_add_row(reading, benchmark);
        if (!row)
            return false;
        row->axes = named.axes;
        row->axis_count = named.axis_count;
        fill_row(reading, &google->cases[i], row);
    }
    result->date = json_text_copy(reading->arena, json_member(root, "context"), "date");
    return true;
}
