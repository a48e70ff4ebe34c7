#include "harness/driver/loop/record.h"

#include "harness/driver/project/build_folder.h"
#include "harness/driver/project/git.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const struct {
    enum warning flag;
    const char *text;
} warning_texts[] = {
    {WARNING_ABOVE_PEAK, "above the peak bandwidth: the call cannot be moving all its bytes"},
    {WARNING_TIMER_FLOOR, "at the timer's floor: the call does next to nothing where it is timed"},
    {WARNING_OTHER_STREAM, "work was launched on another stream, and is not all in this time"},
    {WARNING_SHARED_GPU, "the GPU is shared with another process"},
    {WARNING_THROTTLED, "most samples were discarded because the GPU was throttled"},
    {WARNING_TIMED_OUT, "sampling was ended by --timeout"},
    {WARNING_NOT_HELD,
     "the call waits for its stream without saying so, so the stream was not held"},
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

struct record record_start(const struct loop *loop, const char *label, const char *const *argv)
{
    struct arena *arena = loop->arena;
    const struct gpu_survey *survey = &loop->machine.survey;
    struct result *result = ARENA_NEW(arena, struct result, 1);
    *result = (struct result){
        .source = label,
        .argv = argv,
        .date = date_now(arena),
        .driver = *survey->driver ? survey->driver : NULL,
        .cpu = cpu_model(arena),
        /* The CPU's caches are never flushed. */
        .cache_mode = cache_mode_names[survey->count ? loop->sampling.cache : CACHE_WARM],
        .seed = arena_format(arena, "%" PRIu64, loop->sampling.seed),
        .min_samples = sampling_min_samples(&loop->sampling),
        .timeout = loop->sampling.timeout,
        .devices = ARENA_NEW(arena, struct result_device, survey->count),
        .device_count = survey->count,
    };
    while (argv[result->argc])
        result->argc++;
    for (size_t i = 0; i < loop->notes.count; i++)
        *ARENA_APPEND(arena, result->notes, result->note_count) = loop->notes.names[i];
    for (size_t i = 0; i < survey->count; i++) {
        result->devices[i] = survey->gpus[i].figures;
        result->devices[i].name = survey->gpus[i].name;
        result->devices[i].uuid = *survey->gpus[i].uuid ? survey->gpus[i].uuid : NULL;
    }
    return (struct record){loop, result, NULL, NULL};
}

static const char *known(const char *text)
{
    return text && *text ? text : NULL;
}

static const char *from_here(const char *path)
{
    char here[PATH_MAX];
    size_t length = getcwd(here, sizeof here) ? strlen(here) : 0;
    return length && !strncmp(path, here, length) && path[length] == '/' ? path + length + 1 : path;
}

static void declare_axes(struct arena *arena, struct result_benchmark *benchmark,
                         const struct axes *axes)
{
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++) {
        if (!axis_is_shown(axis) || !axis->count)
            continue;
        struct axis_value first = axis_value_at(axis, 0);
        struct declared_value *values = ARENA_NEW(arena, struct declared_value, axis->count);
        for (size_t i = 0; i < axis->count; i++)
            values[i] = (struct declared_value){axis->values[i], axis_description_at(axis, i)};
        *ARENA_APPEND(arena, benchmark->axes, benchmark->axis_count) =
            (struct declared_axis){axis->name, first.type, first.pow2, values, axis->count};
    }
}

struct result_benchmark *record_benchmark(struct record *record,
                                          const struct plan_benchmark *planned)
{
    struct arena *arena = record->loop->arena;
    struct result *result = record->result;
    size_t count = result->benchmark_count;
    /* A plan's benchmarks come in rising order, so only a repeated one needs the search. */
    for (size_t i = count; i-- && planned <= record->latest;)
        if (record->planned[i] == planned)
            return &result->benchmarks[i];
    record->latest = planned > record->latest ? planned : record->latest;
    *ARENA_APPEND(arena, record->planned, count) = planned;

    const struct program *program = planned->program;
    const struct description *description = program->description;
    const char *own_name = planned->description->name;
    long cccl = description->cccl_version;
    struct result_benchmark *benchmark =
        result_add_benchmark(arena, result, own_name ? own_name : program->name);
    benchmark->executable = own_name ? program->name : NULL;
    benchmark->result_on_host = planned->description->flags & WM_RESULT_ON_HOST;
    benchmark->build = (struct result_build){
        .commit = known(description->commit),
        .compiler = known(description->compiler),
        .flags = known(description->build_flags),
        .type = known(description->build_type),
        .cccl = cccl ? arena_format(arena, "%ld.%ld.%ld", cccl / 1000000, cccl / 1000 % 1000,
                                    cccl % 1000)
                     : NULL,
        .cccl_source = known(description->cccl_source),
        .module_hash = program->hash,
        .path = from_here(program->start.path),
    };
    declare_axes(arena, benchmark, &planned->axes);
    return benchmark;
}

struct result_row *record_unmeasured(struct record *record, const struct plan_row *row,
                                     enum row_state state, const char *reason)
{
    struct result_row *recorded =
        result_add_row(record->loop->arena, record_benchmark(record, row->benchmark));
    recorded->device = row->device;
    recorded->axes = row->axes;
    recorded->axis_count = row->axis_count;
    recorded->plan_index = row->index;
    recorded->state = state;
    recorded->reason = reason;
    return recorded;
}

static struct timing timing_of(struct arena *arena, const struct tally *tally, int series)
{
    struct arena scratch = {0};
    struct series samples = tally_series(arena, tally, series);
    struct timing timing = timing_from_samples(&scratch, samples.values, samples.count);
    timing.samples = samples.count ? samples.values : NULL;
    arena_free(&scratch);
    return timing;
}

static void record_clocks(struct arena *arena, struct result_row *row, struct series clocks)
{
    double sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < clocks.count; i++) {
        sum += clocks.values[i];
        count += clocks.values[i] > 0;
    }
    row_add_value(arena, row, METRIC(CLOCK_RATE), count ? sum / (double)count : NAN);
    row->sample_clocks = count && count == clocks.count ? clocks.values : NULL;
}

static void record_gpu(const struct record *record, struct result_row *row,
                       const struct tally *tally)
{
    const struct loop *loop = record->loop;
    const struct metric *const metrics[TIMERS] = {[TIMER_DEVICE] = METRIC(DEVICE_TIME),
                                                  [TIMER_CPU] = METRIC(CPU_TIME),
                                                  [TIMER_BATCH] = METRIC(BATCH_TIME)};
    struct arena *arena = loop->arena;
    const struct visit *sum = tally->sum;
    const struct gpu_description *gpu = &loop->machine.survey.gpus[row->device];
    double peak = (double)gpu->figures.global_memory_bus_bandwidth;
    for (int timer = TIMER_DEVICE; timer < TIMERS; timer++)
        if (tally->samples[timer])
            row_add_timing(arena, row, metrics[timer], timing_of(arena, tally, timer));
    if (sum->ptx_version)
        record->result->devices[row->device].ptx_version = sum->ptx_version;
    if (peak > 0)
        row_add_value(arena, row, METRIC(UTILIZATION), row_value(row, METRIC(BYTE_RATE)) / peak);
    record_clocks(arena, row, tally_series(arena, tally, CLOCK_SERIES));
    row->no_device_time = sum->no_device_time;
    row->work = sum->work;
    row->work_count = sum->work_count;
    row->work_hash = sum->work_hash ? arena_format(arena, "%016" PRIx64, sum->work_hash) : NULL;
    /* A resumed run may have moved to another GPU of the same model. */
    if (known(sum->gpu_uuid) && strcmp(sum->gpu_uuid, gpu->uuid) != 0)
        row->gpu_uuid = sum->gpu_uuid;
}

static void record_figure(struct record *record, struct result_row *row,
                          const struct figure *figure)
{
    struct arena *arena = record->loop->arena;
    struct metric_set *set = &record->result->metrics;
    const struct metric summary = {.tag = figure->tag,
                                   .name = figure->name,
                                   .hint = figure->hint,
                                   .description = figure->description,
                                   .hidden = figure->hidden,
                                   .whole = figure->is_integer};
    const struct metric *metric =
        figure->tag && !figure->text ? metric_with_tag(figure->tag) : NULL;
    /* A source may fill a standard column that the harness left empty, such as a rate. */
    if (!metric || metric->sampled)
        metric = figure->tag ? metric_of_summary(arena, set, summary)
                             : metric_of_figure(arena, set, figure->name);
    if (row_find(row, metric))
        return;
    if (figure->text)
        row_add_text(arena, row, metric, figure->text);
    else
        row_add_value(arena, row, metric, figure->value);
}

struct result_row *record_row(struct record *record, const struct plan_row *planned,
                              const struct tally *tally)
{
    struct arena *arena = record->loop->arena;
    const struct visit *sum = tally->sum;
    struct result_row *row = record_unmeasured(record, planned, sum->state, sum->reason);
    row->check = sum->check;
    if (row->state == ROW_MEASURED && !tally->samples[TIMER_CALL]) {
        row->state = ROW_SKIPPED;
        row->reason = sum->check == CHECK_PASSED ? "checked, and not timed (--profile)"
                                                 : "called, and not timed (--profile)";
    }
    if (row->state != ROW_MEASURED)
        return row;

    struct timing timing = timing_of(arena, tally, TIMER_CALL);
    row_add_timing(arena, row, row_time_metric(row), timing);
    if (sum->elements > 0)
        row_add_value(arena, row, METRIC(ITEM_RATE), sum->elements / timing.mean);
    if (sum->bytes_moved > 0)
        row_add_value(arena, row, METRIC(BYTE_RATE), sum->bytes_moved / timing.mean);
    if (row->device != NO_DEVICE)
        record_gpu(record, row, tally);
    row_add_value(arena, row, METRIC(SCRATCH), sum->scratch_bytes);
    if (sum->operations > 0)
        row_add_value(arena, row, METRIC(FLOP_RATE), sum->operations / timing.mean);
    if (sum->has_largest_error)
        row_add_value(arena, row, METRIC(LARGEST_ERROR), sum->largest_error);
    row_add_value(arena, row, METRIC(WALLTIME), sum->walltime);
    for (size_t i = 0; i < sum->figure_count; i++)
        record_figure(record, row, &sum->figures[i]);
    row->bytes_moved = sum->bytes_moved;
    row->throttled_samples = sum->throttled_samples;
    row->method = (struct timing_method){.held = sum->held,
                                         .batch = sum->batch_calls,
                                         .cache_mode = cache_mode_names[sum->cache],
                                         .timer_step = sum->timer_step,
                                         .timer_floor = sum->timer_floor,
                                         /* Of a stock executable's method nothing is known. */
                                         .processes = isnan(sum->timer_step) ? 0 : tally->processes,
                                         .checked_calls = sum->checked_calls};
    for (size_t i = 0; i < COUNT_OF(warning_texts); i++)
        if (sum->warnings & warning_texts[i].flag)
            *ARENA_APPEND(arena, row->warnings, row->warning_count) = warning_texts[i].text;
    return row;
}

void record_commit(struct arena *arena, struct result *result, const char *source)
{
    const char *stamp = NULL;
    for (size_t i = 0; i < result->benchmark_count; i++) {
        const char *own = result->benchmarks[i].build.commit;
        /* Modules that were built from several commits have none in common. */
        if (own && stamp && strncmp(own, stamp, strcspn(own, "-")) != 0)
            return;
        if (own && (!stamp || strstr(own, "-dirty")))
            stamp = own;
    }
    /* A build folder knows its sources, and a copy of one may be of any commit. */
    if (source && result->benchmark_count) {
        const struct build_folder build =
            build_folder_around(arena, result->benchmarks->build.path);
        source = build.type ? build.source : source;
    }
    struct error ignored;
    if (stamp) {
        const char *hash = arena_text_n(arena, stamp, strcspn(stamp, "-"));
        revision_resolve(arena, source, hash, &result->commit, &ignored);
        result->commit = result->commit ? result->commit : hash;
        result->uncommitted = strstr(stamp, "-dirty");
    } else if (source && revision_resolve(arena, source, "HEAD", &result->commit, &ignored)) {
        result->uncommitted = result->commit && git_has_changes(source);
    }
}
