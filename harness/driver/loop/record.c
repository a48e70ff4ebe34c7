#include "harness/driver/loop/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

const char *const cache_mode_names[] = {"dirty", "clean", "warm", NULL};

static const struct {
    enum warning flag;
    const char *text;
} warning_texts[] = {
    {WARNING_ABOVE_PEAK, "above the peak bandwidth: the call cannot be moving all its bytes"},
    {WARNING_TIMER_FLOOR, "at the timer's floor: the call does next to nothing where it is timed"},
    {WARNING_OTHER_STREAM, "work was launched on another stream, and is not in this time"},
    {WARNING_SHARED_GPU, "the GPU is shared with another process"},
    {WARNING_THROTTLED, "most samples were discarded because the GPU was throttled"},
    {WARNING_TIMED_OUT, "sampling was ended by --timeout"},
};

static const char *cpu_model(struct arena *arena)
{
    FILE *stream = fopen("/proc/cpuinfo", "re");
    char line[256];
    char model[256];
    bool found = false;
    while (stream && !found && fgets(line, sizeof line, stream))
        found = sscanf(line, "model name : %255[^\n]", model) == 1;
    if (stream)
        fclose(stream);
    return found ? arena_text(arena, model) : NULL;
}

static const char *date_now(struct arena *arena)
{
    char text[32];
    struct tm utc;
    time_t now = time(NULL);
    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&now, &utc));
    return arena_text(arena, text);
}

struct result *record_start(const struct campaign *campaign, const char *label, int argc,
                            char **argv)
{
    struct arena *arena = campaign->arena;
    const struct gpu_survey *survey = &campaign->survey;
    const struct measure_settings *settings = &campaign->settings;
    struct result *result = ARENA_NEW(arena, struct result, 1);
    *result = (struct result){
        .source = label,
        .argv = (const char *const *)argv,
        .argc = (size_t)argc,
        .date = date_now(arena),
        .driver = survey->count ? survey->driver : NULL,
        .cpu = cpu_model(arena),
        /* The CPU's caches are never flushed. */
        .cache_mode = cache_mode_names[survey->count ? settings->cache : CACHE_WARM],
        .seed = arena_format(arena, "%" PRIu64, settings->seed),
        .min_samples = settings->stopping.min_samples,
        .timeout = settings->stopping.timeout,
        .devices = ARENA_NEW(arena, struct result_device, survey->count),
        .device_count = survey->count,
    };
    for (size_t i = 0; i < survey->count; i++) {
        result->devices[i] = survey->gpus[i].figures;
        result->devices[i].name = survey->gpus[i].name;
        result->devices[i].uuid = survey->gpus[i].uuid;
    }
    return result;
}

static const char *known(const char *text)
{
    return *text ? text : NULL;
}

static struct result_benchmark *benchmark_for(struct arena *arena, struct result *result,
                                              const struct plan_benchmark *planned)
{
    for (size_t i = result->benchmark_count; i--;)
        if (result->benchmarks[i].name == planned->name)
            return &result->benchmarks[i];
    const struct module *module = planned->module;
    const struct module_description *description = module->description;
    long cccl = description->cccl_version;
    struct result_benchmark *benchmark = result_add_benchmark(arena, result, planned->name);
    benchmark->result_on_host = description->flags & WM_RESULT_ON_HOST;
    benchmark->build = (struct result_build){
        .commit = known(description->commit),
        .compiler = known(description->compiler),
        .flags = known(description->build_flags),
        .cccl = cccl ? arena_format(arena, "%ld.%ld.%ld", cccl / 1000000, cccl / 1000 % 1000,
                                    cccl % 1000)
                     : NULL,
        .cccl_source = known(description->cccl_source),
        .module_hash = module->hash,
    };
    return benchmark;
}

static void record_clocks(struct arena *arena, struct result_row *row, const struct series *clocks)
{
    double sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < clocks->count; i++) {
        sum += clocks->values[i];
        count += clocks->values[i] > 0;
    }
    row_add_value(arena, row, METRIC(CLOCK_RATE), count ? sum / (double)count : NAN);
    row->sample_clocks = count == clocks->count ? clocks->values : NULL;
}

static void record_times(const struct campaign *campaign, struct result_row *row,
                         const struct outcome *outcome, const struct side_outcome *side)
{
    struct arena *arena = campaign->arena;
    struct timing timing = timing_from_samples(arena, side->times.values, side->times.count);
    double byte_rate = outcome->bytes_moved > 0 ? outcome->bytes_moved / timing.mean : NAN;
    row_add_timing(arena, row, row_time_metric(row), timing);
    row_add_value(arena, row, METRIC(WALLTIME), outcome->walltime);
    row_add_value(arena, row, METRIC(ITEM_RATE),
                  outcome->elements > 0 ? outcome->elements / timing.mean : NAN);
    row_add_value(arena, row, METRIC(BYTE_RATE), byte_rate);
    if (row->device == NO_DEVICE)
        return;
    const struct gpu_description *gpu = &campaign->survey.gpus[row->device];
    row_add_timing(arena, row, METRIC(CPU_TIME),
                   timing_from_samples(arena, side->cpu_times.values, side->cpu_times.count));
    row_add_value(arena, row, METRIC(UTILIZATION),
                  byte_rate / (double)gpu->figures.global_memory_bus_bandwidth);
    row->throttled_samples = (uint64_t)outcome->throttled_samples;
    struct timing batch = unknown_timing;
    batch.mean = side->batch_time;
    batch.count = (uint64_t)side->batch_count;
    if (batch.count)
        row_add_timing(arena, row, METRIC(BATCH_TIME), batch);
    record_clocks(arena, row, &side->clocks);
    /* A resumed run may have moved to another GPU of the same model. */
    if (strcmp(outcome->gpu_uuid, gpu->uuid) != 0)
        row->gpu_uuid = arena_text(arena, outcome->gpu_uuid);
}

struct result_row *record_row(const struct campaign *campaign, struct result *result,
                              const struct plan_row *row, const struct outcome *outcome,
                              const struct side_outcome *side)
{
    struct arena *arena = campaign->arena;
    struct result_row *recorded =
        result_add_row(arena, benchmark_for(arena, result, row->benchmark));
    recorded->device = row->device;
    recorded->axes = row->axes;
    recorded->axis_count = row->axis_count;
    recorded->plan_index = row->index;
    recorded->state = outcome->state;
    recorded->check = outcome->check;
    if (outcome->state != ROW_MEASURED) {
        recorded->reason = arena_text(arena, outcome->reason);
        return recorded;
    }
    if (!side->times.count) {
        recorded->state = ROW_SKIPPED;
        recorded->reason = outcome->check == CHECK_PASSED ? "checked, and not timed (--profile)"
                                                          : "called, and not timed (--profile)";
        return recorded;
    }
    recorded->bytes_moved = outcome->bytes_moved;
    row_add_value(arena, recorded, METRIC(SCRATCH), side->scratch_bytes);
    for (size_t i = 0; i < side->figure_count; i++)
        row_add_value(arena, recorded,
                      metric_of_figure(arena, &result->metrics, side->figures[i].name),
                      side->figures[i].value);
    record_times(campaign, recorded, outcome, side);
    for (size_t i = 0; i < COUNT_OF(warning_texts); i++)
        if (side->warnings & warning_texts[i].flag)
            *ARENA_APPEND(arena, recorded->warnings, recorded->warning_count) =
                warning_texts[i].text;
    return recorded;
}
