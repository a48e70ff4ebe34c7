#include "harness/worker/suite/row.h"

#include "harness/worker/heartbeat.h"
#include "harness/worker/output_digest.h"
#include "harness/worker/sampler.h"
#include "results/support/selection.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

struct named_output {
    const char *memory;
    struct match_rule rule;
};

struct suite_row {
    wm_suite_row row; /* first, so that a service finds the rest */
    struct sampler sampler;
    struct sampling sampling;
    struct named_texts overrides;
    struct named_output *outputs;
    size_t output_count;
    const wm_suite_call *call;
    wm_suite_times times;
    bool measured;
    bool broke_off; /* the call threw, and the function has yet to say what that means */
};

static struct suite_row *own(wm_suite_row *row)
{
    return (struct suite_row *)row;
}

static const char *copy(struct arena *arena, const char *text)
{
    return text ? arena_text(arena, text) : NULL;
}

static bool set_option(wm_suite_row *handle, const char *name, const char *value, bool overrides)
{
    struct suite_row *row = own(handle);
    struct arena *arena = row->sampler.visit->arena;
    struct error ignored;
    row->sampling.criterion_is_chosen = false;
    if (!sampling_set(&row->sampling, name, value, &ignored))
        return false;
    if (overrides)
        *ARENA_APPEND(arena, row->overrides.items, row->overrides.count) =
            (struct named_text){copy(arena, name), copy(arena, value)};
    return true;
}

static void run_call(void *context)
{
    struct suite_row *row = context;
    struct visit *visit = row->sampler.visit;
    if (!row->call->run(row->call->context) && visit->state == ROW_MEASURED)
        row->broke_off = !visit_end(visit, ROW_SKIPPED, "the call threw an exception");
}

/* One timed call with no warm-up, as in NVBench, since the function may go on to read its time. */
static bool profile(struct sampler *sampler)
{
    struct visit *visit = sampler->visit;
    const double start = sampler->device->now();
    if (!sample_for_profiler(sampler))
        return false;
    visit->walltime = sampler->device->now() - start;
    series_add(visit->arena, &visit->times[TIMER_CALL], sampler->latest.timer.seconds);
    if (!sampler->device->is_host) {
        series_add(visit->arena, &visit->times[TIMER_CPU], sampler->latest.cpu_seconds);
        series_add(visit->arena, &visit->clocks, sampler->latest.timer.clock_rate);
    }
    return true;
}

static double positive_or_unknown(double value)
{
    return value > 0 ? value : NAN;
}

static wm_suite_times times_of(const struct sampler *sampler)
{
    const struct visit *visit = sampler->visit;
    const struct result_device *gpu = &sampler->device->gpu.figures;
    struct timing timings[TIMERS];
    for (int timer = 0; timer < TIMERS; timer++)
        timings[timer] = timing_from_samples(visit->arena, visit->times[timer].values,
                                             visit->times[timer].count);
    const struct timing *call = &timings[TIMER_CALL];
    const struct timing *cpu = sampler->device->is_host ? call : &timings[TIMER_CPU];
    double cycles = 0;
    size_t readings = 0;
    for (size_t i = 0; i < visit->clocks.count; i++) {
        cycles += visit->clocks.values[i];
        readings += visit->clocks.values[i] > 0;
    }
    return (wm_suite_times){
        .samples = call->count,
        .values = visit->times[TIMER_CALL].values,
        .mean = call->mean,
        .noise = call->noise,
        .min = call->min,
        .q1 = call->q1,
        .median = call->median,
        .q3 = call->q3,
        .max = call->max,
        .cpu_mean = cpu->mean,
        .cpu_noise = cpu->noise,
        .cpu_min = cpu->min,
        .cpu_q1 = cpu->q1,
        .cpu_median = cpu->median,
        .cpu_q3 = cpu->q3,
        .cpu_max = cpu->max,
        .walltime = visit->walltime,
        .batch_calls = visit->batch_calls,
        .batch_mean = timings[TIMER_BATCH].mean,
        .batch_walltime = positive_or_unknown(sampler->batch_walltime),
        .clock_rate = readings ? cycles / (double)readings : NAN,
        .default_clock_rate = positive_or_unknown((double)gpu->sm_default_clock_rate),
        .peak_bandwidth = positive_or_unknown((double)gpu->global_memory_bus_bandwidth)};
}

static const wm_suite_times *measure(wm_suite_row *handle, const wm_suite_call *call)
{
    struct suite_row *row = own(handle);
    struct sampler *sampler = &row->sampler;
    struct visit *visit = sampler->visit;
    const struct device *device = sampler->device;
    if (row->measured)
        visit_end(visit, ROW_ERROR, "the benchmark calls exec twice in one row");
    row->measured = true;
    if (visit->state != ROW_MEASURED)
        return NULL;

    sampling_apply(&row->sampling, sampler->request->options);
    sampling_apply(&row->sampling, row->overrides);
    row->call = call;
    sampler->call = (struct timed_call){
        .run = run_call,
        .context = row,
        .synchronizes = call->flags & WM_CALL_SYNCHRONIZES,
        .own_timer = call->flags & WM_CALL_OWN_TIMER,
        .no_batch = call->flags & (WM_CALL_NO_BATCH | WM_CALL_OWN_TIMER | WM_CALL_SYNCHRONIZES),
        .reads_times = call->flags & WM_CALL_READS_TIMES};
    visit->elements = (double)call->elements;
    visit->bytes_moved = (double)call->bytes_moved;
    if (device->use_stream)
        device->use_stream(call->stream);
    bool timed = row->sampling.profile ? profile(sampler) : sampler_run(sampler);
    for (size_t i = 0; timed && sampler->request->thorough && i < row->output_count; i++)
        digest_output(visit->arena, device, row->outputs[i].memory, row->outputs[i].rule,
                      &visit->outputs);
    if (device->use_stream)
        device->use_stream(device->stream);
    row->times = times_of(sampler);
    return timed ? &row->times : NULL;
}

static void start_timer(wm_suite_row *row)
{
    sample_start(&own(row)->sampler);
}

static void stop_timer(wm_suite_row *row)
{
    sample_stop(&own(row)->sampler);
}

static void add_summary(wm_suite_row *row, const wm_suite_summary *summary)
{
    struct visit *visit = own(row)->sampler.visit;
    struct arena *arena = visit->arena;
    *ARENA_APPEND(arena, visit->figures, visit->figure_count) =
        (struct figure){copy(arena, summary->tag),
                        copy(arena, summary->name),
                        copy(arena, summary->hint),
                        copy(arena, summary->description),
                        copy(arena, summary->text),
                        summary->value,
                        summary->hidden,
                        summary->is_integer};
}

static void add_output(wm_suite_row *handle, const void *memory, const wm_buffer *buffer)
{
    struct suite_row *row = own(handle);
    *ARENA_APPEND(row->sampler.visit->arena, row->outputs, row->output_count) =
        (struct named_output){memory, match_rule_of(buffer)};
    if (!tolerance_applies(&row->outputs[row->output_count - 1].rule))
        visit_end(row->sampler.visit, ROW_ERROR, "a tolerance needs an output of floats");
}

static void end_row(struct suite_row *row, enum row_state state, const char *reason)
{
    struct visit *visit = row->sampler.visit;
    if (visit->state == ROW_SKIPPED && (row->broke_off || state == ROW_ERROR))
        visit->state = ROW_MEASURED;
    row->broke_off = false;
    /* A suite has no other way to say so. */
    visit->lacked_memory |= strcasestr(reason, "memory") || strstr(reason, "bad_alloc");
    visit_end(visit, state, "%s", reason);
}

static void skip(wm_suite_row *row, const char *reason)
{
    end_row(own(row), ROW_SKIPPED, reason);
}

static void fail(wm_suite_row *row, const char *reason)
{
    end_row(own(row), ROW_ERROR, reason);
}

static void note(wm_suite_row *row, const char *text)
{
    struct visit *visit = own(row)->sampler.visit;
    *ARENA_APPEND(visit->arena, visit->notes, visit->note_count) = copy(visit->arena, text);
}

static const wm_suite_services services = {
    set_option, measure, start_timer, stop_timer, add_summary, add_output, skip, fail, note};

static const char *const *option_words(struct arena *arena, struct named_texts options)
{
    const char **words = ARENA_NEW(arena, const char *, 2 * options.count + 1);
    for (size_t i = 0; i < options.count; i++) {
        const char *text = options.items[i].text ? options.items[i].text : "1";
        int64_t whole = 0;
        words[2 * i] = options.items[i].name;
        /* A front end need not know that 2^N is a number. */
        words[2 * i + 1] =
            parse_integer(text, &whole) ? arena_format(arena, "%" PRId64, whole) : text;
    }
    return words;
}

void suite_visit_row(const wm_suite *suite, struct device *device, const struct request *request,
                     struct visit *visit)
{
    const char **values = ARENA_NEW(visit->arena, const char *, request->axes.count);
    for (size_t i = 0; i < request->axes.count; i++)
        values[i] = request->axes.items[i].text;
    if (device->renew_stream)
        device->renew_stream(device);
    struct suite_row row = {.row = {&services, request->benchmark, values, request->device,
                                    device->stream, option_words(visit->arena, request->options)},
                            .sampler = {.device = device,
                                        .request = request,
                                        .sampling = &row.sampling,
                                        .visit = visit},
                            .sampling = default_sampling};
    visit->check = CHECK_UNCHECKED;
    visit->scratch_bytes = NAN;
    suite->run(&row.row);
    heartbeat();

    device->wait_for_stream();
    const char *fault = device->fault();
    if (fault)
        fail(&row.row, arena_format(visit->arena, "device error: %s", fault));
    if (row.broke_off)
        fail(&row.row, visit->reason);
    if (!row.measured)
        visit_end(visit, ROW_ERROR, "the benchmark neither calls exec nor skips the row");
}
