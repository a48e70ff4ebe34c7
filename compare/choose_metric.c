#include "compare/choose_metric.h"

#include <string.h>

/* Also adds the names that it passes over. */
static const struct metric *find_own(struct arena *arena, const struct result *result,
                                     const char *name, struct name_set *names)
{
    for (size_t i = 0; i < result->benchmark_count; i++) {
        for (size_t k = 0; k < result->benchmarks[i].row_count; k++) {
            const struct measurement *each = result->benchmarks[i].rows[k].measurements;
            for (; each; each = each->next) {
                if (!metric_is_known(each->metric) && metric_is_called(each->metric, name))
                    return each->metric;
                name_set_add(arena, names, each->metric->name);
            }
        }
    }
    return NULL;
}

static const struct metric *choose_metric(struct arena *arena, const struct result_pair *files,
                                          size_t file_count, const char *name, struct error *error)
{
    /* Google Benchmark's real_time is what the rows are timed by. */
    if (name && files->cmp->from_google && !strcmp(name, METRIC(CPU_TIME)->name))
        name = "cpu_time";
    else if (name && files->cmp->from_google && !strcmp(name, "real_time"))
        name = NULL;
    /* These names are reserved, so that a benchmark's own figure cannot take them. */
    const struct metric *const reserved[] = {METRIC(GPU_TIME), METRIC(CPU_TIME), METRIC(SCRATCH)};
    struct name_set names = {0};
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (!name || !strcmp(name, reserved[i]->name))
            return reserved[i];
        name_set_add(arena, &names, reserved[i]->name);
    }
    for (size_t i = 0; i < 2 * file_count; i++) {
        const struct metric *own =
            find_own(arena, i % 2 ? files[i / 2].ref : files[i / 2].cmp, name, &names);
        if (own)
            return own;
    }
    for (size_t i = 0; i < KNOWN_METRICS; i++)
        if (metric_is_called(&known_metrics[i], name))
            return &known_metrics[i];
    error_set(error, "--metric: '%s' is not one of: %s", name, name_set_list(arena, &names));
    return NULL;
}

bool choose_metrics(struct arena *arena, struct comparison *comparison, struct error *error)
{
    const struct compare_options *options = comparison->options;
    struct name_set tags = {0};
    for (size_t i = 0; i < options->metric_count || !i; i++) {
        const struct metric *metric =
            choose_metric(arena, comparison->files, comparison->file_count,
                          options->metric_count ? options->metrics[i] : NULL, error);
        if (!metric)
            return false;
        if (name_set_add(arena, &tags, metric->tag) == comparison->metric_count)
            *ARENA_APPEND(arena, comparison->metrics, comparison->metric_count) = metric;
    }
    return true;
}
