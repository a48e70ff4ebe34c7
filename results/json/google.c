#include "results/json/google.h"

#include "results/json/read_state.h"

#include <float.h>
#include <fnmatch.h>
#include <math.h>
#include <string.h>

/* One of a case's times or counters. */
struct google_figure {
    const char *key;
    double *values; /* of the repetitions */
    size_t count;
    /* From the aggregates, which are all there is after --benchmark_report_aggregates_only. */
    double mean, deviation, median;
};

struct google_case {
    const char *name, *label;
    enum row_state state;
    const char *reason;
    struct google_figure *figures;
    size_t figure_count;
    uint64_t repetitions;
};

static const char *const useful_aggregates[] = {"mean", "median", "stddev", NULL};

bool is_google_run(const cJSON *entry)
{
    return json_member(entry, "run_type") || json_member(entry, "real_time");
}

static bool read_time_unit(const cJSON *run, double *divisor, struct error *error)
{
    static const char *const units[] = {"ns", "us", "ms", "s", NULL};
    static const double per_second[] = {1e9, 1e6, 1e3, 1};
    int unit = find_name(json_text(run, "time_unit"), units);
    if (unit < 0)
        return FAIL(error, "\"time_unit\" is none of ns, us, ms and s");
    *divisor = per_second[unit];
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
            (struct google_case){.name = name};
    return &google->cases[number];
}

static bool is_time(const char *key)
{
    return !strcmp(key, "real_time") || !strcmp(key, "cpu_time");
}

static struct google_figure *find_figure(struct reading *reading, struct google_case *found,
                                         const char *key)
{
    for (size_t i = 0; i < found->figure_count; i++)
        if (!strcmp(found->figures[i].key, key))
            return &found->figures[i];
    struct google_figure *figure =
        ARENA_APPEND(reading->scratch, found->figures, found->figure_count);
    *figure = (struct google_figure){reading_text(reading, key), NULL, 0, NAN, NAN, NAN};
    return figure;
}

static bool add_figures(struct reading *reading, struct google_case *found, const cJSON *run,
                        const char *aggregate)
{
    static const char *const bookkeeping[] = {"family_index",
                                              "per_family_instance_index",
                                              "repetitions",
                                              "repetition_index",
                                              "threads",
                                              "iterations",
                                              NULL};
    double divisor = 1;
    if (!read_time_unit(run, &divisor, reading->error))
        return false;
    const cJSON *member = NULL;
    cJSON_ArrayForEach(member, run)
    {
        if (!(cJSON_IsNumber(member) || is_time(member->string)) ||
            find_name(member->string, bookkeeping) >= 0)
            continue;
        if (found->figure_count == MAX_ROW_SUMMARIES)
            return FAIL(reading->error, "more than the limit of %d counters", MAX_ROW_SUMMARIES);
        struct google_figure *figure = find_figure(reading, found, member->string);
        double *const aggregates[] = {&figure->mean, &figure->median, &figure->deviation};
        *(aggregate ? aggregates[find_name(aggregate, useful_aggregates)]
                    : ARENA_APPEND(reading->scratch, figure->values, figure->count)) =
            cJSON_GetNumberValue(member) / (is_time(member->string) ? divisor : 1);
    }
    if (aggregate && json_text(run, "run_type"))
        count_from_number(json_number(run, "iterations"), &found->repetitions);
    return true;
}

/* Before version 1.5, an aggregate was told only by the end of its name, which this cuts off. */
static const char *cut_off_aggregate(char *name)
{
    static const char *const others[] = {"cv", "BigO", "RMS", NULL};
    char *mark = strrchr(name, '_');
    if (!mark || (find_name(mark + 1, useful_aggregates) < 0 && find_name(mark + 1, others) < 0))
        return NULL;
    *mark = '\0';
    return mark + 1;
}

bool google_add_run(struct reading *reading, struct google_reader *google, const cJSON *run)
{
    const char *name = json_text(run, json_text(run, "run_name") ? "run_name" : "name");
    if (!name)
        return FAIL(reading->error, "a Google Benchmark run has no name");
    char *own = arena_text(reading->scratch, name);
    const char *aggregate =
        json_text(run, "run_type") ? json_text(run, "aggregate_name") : cut_off_aggregate(own);
    if (aggregate && find_name(aggregate, useful_aggregates) < 0)
        return true;

    name = own;
    struct google_case *found = find_case(reading, google, name, json_number(run, "family_index"));
    if (cJSON_IsTrue(json_member(run, "error_occurred"))) {
        found->state = ROW_ERROR;
        found->reason = json_text_copy(reading->arena, run, "error_message");
    } else if (cJSON_IsTrue(json_member(run, "skipped")) && found->state != ROW_ERROR) {
        found->state = ROW_SKIPPED;
        found->reason = json_text_copy(reading->arena, run, "skip_message");
    } else {
        found->label = found->label ? found->label : reading_text(reading, json_text(run, "label"));
        return add_figures(reading, found, run, aggregate);
    }
    return true;
}

/* Each repetition is itself a mean of many calls, so two of them already give a noise. */
static struct timing timing_of(struct reading *reading, const struct google_case *found,
                               const struct google_figure *figure)
{
    struct timing timing = unknown_timing;
    if (!figure->count) {
        timing.mean = figure->mean;
        timing.noise = figure->deviation / figure->mean;
        timing.median = figure->median;
        timing.count = found->repetitions;
        return timing;
    }
    double count = (double)figure->count;
    double mean = 0;
    double squares = 0;
    float *samples = ARENA_NEW(reading->scratch, float, figure->count);
    for (size_t i = 0; i < figure->count; i++) {
        samples[i] = fabs(figure->values[i]) <= FLT_MAX ? (float)figure->values[i] : INFINITY;
        mean += figure->values[i] / count;
    }
    for (size_t i = 0; i < figure->count; i++)
        squares += pow(figure->values[i] - mean, 2);
    timing = timing_from_samples(reading->arena, samples, figure->count);
    timing.mean = mean;
    timing.noise = count > 1 ? sqrt(squares / (count - 1)) / mean : INFINITY;
    return timing;
}

/* A file does not say which counters are rates, but their names mostly do. */
static const char *hint_for(const char *key)
{
    static const char *const rates[] = {"*per_sec*",    "*/s",     "*/sec",      "*rate",
                                        "*throughput*", "*flops*", "*bandwidth*"};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        if (!fnmatch(rates[i], key, FNM_CASEFOLD))
            return strcasestr(key, "byte") ? "byte_rate" : "item_rate";
    return is_time(key) ? "duration" : NULL;
}

static void fill_row(struct reading *reading, const struct google_case *found,
                     struct result_row *row)
{
    row->state = found->state;
    row->reason = found->reason;
    row->label = found->label && *found->label ? found->label : NULL;
    if (found->state != ROW_MEASURED)
        return;
    struct known_timings known = no_known_timings();
    for (const struct google_figure *each = found->figures;
         each < found->figures + found->figure_count; each++) {
        struct timing timing = timing_of(reading, found, each);
        if (!strcmp(each->key, "real_time")) {
            known.of[METRIC_CPU_TIME] = timing;
            continue;
        }
        if (!strcmp(each->key, "items_per_second"))
            known.of[METRIC_ITEM_RATE].mean = timing.mean;
        if (!strcmp(each->key, "bytes_per_second"))
            known.of[METRIC_BYTE_RATE].mean = timing.mean;
        const struct metric own = {.tag = arena_format(reading->scratch, "google/%s", each->key),
                                   .name = each->key,
                                   .hint = hint_for(each->key)};
        timing.noise = isfinite(timing.noise) || own.hint ? timing.noise : 0;
        row_add_timing(reading->arena, row,
                       metric_of_summary(reading->arena, &reading->metrics, own), timing);
    }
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
        /* A trailing zero marks a version such as 3.10, since a number would have been written 3.1.
         */
        if (axis->type == AXIS_FLOAT && !fnmatch("*.*[1-9]0", value, 0))
            axis->type = AXIS_STRING;
    }
    return true;
}

/* The format has no key for the GPU, so projects add one, such as gpu_name, GPU0_name or hdp_name.
 * The rows stay on no device, since their times are the host's. */
static bool read_gpu(struct reading *reading, const cJSON *context, struct result *result)
{
    static const char keys[] =
        "@(gpu*([ _0-9])?(name|model)|?(cuda_)device*([ _0-9])name|hdp_name)";
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, context)
    {
        if (!entry->string || !cJSON_IsString(entry) ||
            fnmatch(keys, entry->string, FNM_CASEFOLD | FNM_EXTMATCH) != 0)
            continue;
        struct result_device *device = reading_device(reading, result, 0);
        if (device)
            device->name = json_text_copy(reading->arena, context, entry->string);
        return device;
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
    const cJSON *context = json_member(root, "context");
    const cJSON *scaling = json_member(context, "cpu_scaling_enabled");
    result->from_google = google->case_count;
    result->date = json_text_copy(reading->arena, context, "date");
    result->host = json_text_copy(reading->arena, context, "host_name");
    result->build_type = json_text_copy(reading->arena, context, "library_build_type");
    result->cpu_scaling = !scaling ? NULL : cJSON_IsTrue(scaling) ? "on" : "off";
    if (json_number(context, "num_cpus") > 0)
        result->cpu = arena_format(reading->arena, "%g cores", json_number(context, "num_cpus"));
    return read_gpu(reading, context, result);
}
