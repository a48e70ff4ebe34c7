#include "harness/worker/trace.h"

#include "results/statistics/reduction.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A call with more kinds of launches than this has the rest under their kernels' first. */
enum { MOST_LAUNCH_SHAPES = 32 };

/* Queued work starts, and a waiting host wakes, within some microseconds. A stream that stands
 * still for this long, and this share of the call's device time, is busy with work that has no
 * record. */
#define UNRECORDED_NANOSECONDS 25000
#define UNRECORDED_SHARE 0.01

static const char dropped_records[] = "CUPTI dropped records";

/* Parts of the names of API calls. */
static const char *const without_records[] = {"MemPrefetch", "AndPrefetch", "Decompress", NULL};
static const char *const ordering_streams[] = {"EventRecord", "WaitEvent", NULL};
static const char *const polling[] = {"Query", NULL};

/* An activity of the call, with the time at which its API call returned. */
struct step {
    const struct activity *activity;
    uint64_t queued, end;
};

struct call {
    const struct activity *opening;
    struct step closing;
    struct step *steps;
    size_t count;
    uint32_t thread;
    bool is_polling, has_other_threads, has_unknown_code;
    uint64_t hash;
    uint64_t waking; /* how long our own wait for the closing stamp outlasted it */
};

struct tracer {
    struct visit *visit;
    struct series *item_times; /* for each of the visit's work items, one value a call */
    size_t calls, done, escapes, early_starts, unaccounted, threaded;
    bool lacks_an_end;
    const char *unrecorded_api;
};

static int by_order(const void *left, const void *right)
{
    const struct activity *one = left;
    const struct activity *other = right;
    if (one->order != other->order)
        return one->order < other->order ? -1 : 1;
    if ((one->role == ROLE_API) != (other->role == ROLE_API))
        return one->role == ROLE_API ? -1 : 1;
    return (one->start > other->start) - (one->start < other->start);
}

static bool is_wait(const struct activity *activity)
{
    return activity->role == ROLE_WORK && activity->work.kind == WORK_WAIT;
}

/* A wait counts from its end, so that it comes after the work that it waited for. */
static uint64_t moment_of(const struct step *step)
{
    return is_wait(step->activity) ? step->end : step->activity->start;
}

static int by_moment(const void *left, const void *right)
{
    return (moment_of(left) > moment_of(right)) - (moment_of(left) < moment_of(right));
}

static bool is_named(const struct activity *api, const char *const *parts)
{
    for (; api && *parts; parts++)
        if (strstr(api->work.name, *parts))
            return true;
    return false;
}

/* Names are left out, so that a renamed kernel is still the same. */
static uint64_t hash_of(const struct activity *activity)
{
    const struct work_item *work = &activity->work;
    const uint64_t direction = work->kind == WORK_COPY ? (uint64_t)work->name[0] : 0;
    const uint64_t facts[] = {activity->code,
                              work->kind,
                              direction,
                              (uint64_t)work->bytes,
                              work->grid[0],
                              work->grid[1],
                              work->grid[2],
                              work->block[0],
                              work->block[1],
                              work->block[2],
                              work->shared_bytes,
                              work->registers,
                              (uint64_t)(1000 * work->occupancy)};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        hash = random_bits(hash, facts[i]);
    return hash;
}

/* `api` is the call that began the activity, or NULL if there is no record of it. */
static void add_step(struct tracer *tracer, struct call *call, const struct activity *each,
                     const struct activity *api)
{
    const bool is_ours = !api || api->thread == call->thread;
    if (each->role == ROLE_API) {
        if (is_ours && is_named(each, without_records))
            tracer->unrecorded_api = each->work.name;
        call->hash += is_ours && is_named(each, ordering_streams);
        return;
    }
    /* Another thread's work is the call's if it is on the timed stream, as a backward pass is. */
    if (!is_ours && (is_wait(each) || each->stream != call->opening->stream)) {
        call->has_other_threads |= !is_wait(each);
        return;
    }
    const bool is_poll = is_wait(each) && is_named(api, polling);
    if (is_poll && call->is_polling)
        call->steps[call->count - 1].end = each->end;
    else
        *ARENA_APPEND(tracer->visit->arena, call->steps, call->count) =
            (struct step){each, api && !is_wait(each) ? api->end : each->start, each->end};
    call->is_polling = is_poll;
    if (!is_wait(each)) {
        call->hash += hash_of(each);
        call->has_unknown_code |= each->work.kind == WORK_KERNEL && !each->code;
    }
}

static bool same_launch(const struct work_item *one, const struct work_item *other)
{
    return !memcmp(one->grid, other->grid, sizeof one->grid) &&
           !memcmp(one->block, other->block, sizeof one->block) &&
           one->shared_bytes == other->shared_bytes;
}

static size_t item_for(struct tracer *tracer, const struct activity *activity)
{
    struct visit *visit = tracer->visit;
    const struct work_item *work = &activity->work;
    for (size_t i = 0; tracer->item_times && i < visit->work_count; i++)
        if (visit->work[i].kind == work->kind && !strcmp(visit->work[i].name, work->name) &&
            (same_launch(&visit->work[i], work) || visit->work_count >= MOST_LAUNCH_SHAPES))
            return i;
    size_t count = visit->work_count;
    *ARENA_APPEND(visit->arena, tracer->item_times, count) =
        (struct series){ARENA_NEW(visit->arena, float, tracer->calls), tracer->calls};
    struct work_item *added = ARENA_APPEND(visit->arena, visit->work, visit->work_count);
    *added = *work;
    added->name = arena_text(visit->arena, work->name);
    added->code_hash =
        activity->code ? arena_format(visit->arena, "%016" PRIx64, activity->code) : NULL;
    added->bytes = 0;
    return count - 1;
}

static uint64_t later(uint64_t one, uint64_t other)
{
    return one > other ? one : other;
}

/* Gives the nanoseconds in which the GPU was busy, with overlap counted once. `idle` gets the
 * longest time in which work was queued or awaited, but none was recorded. */
static uint64_t busy_time(struct call *call, uint64_t *idle)
{
    uint64_t busy = 0;
    uint64_t until = 0;
    if (call->count)
        qsort(call->steps, call->count, sizeof *call->steps, by_moment);
    for (size_t i = 0; i <= call->count; i++) {
        const struct step *step = i < call->count ? &call->steps[i] : &call->closing;
        const bool waits = is_wait(step->activity);
        const uint64_t due =
            later(later(step->queued, until), call->opening->end) + (waits ? call->waking : 0);
        *idle = later(*idle, later(moment_of(step), due) - due);
        if (!waits && i < call->count && step->end > until) {
            busy += step->end - later(step->activity->start, until);
            until = step->end;
        }
    }
    return busy;
}

static void end_call(struct tracer *tracer, struct call *call)
{
    struct visit *visit = tracer->visit;
    const struct activity *opening = call->opening;
    const struct activity *closing = call->closing.activity;
    bool escapes = false;
    bool starts_early = false;
    for (const struct step *step = call->steps; step < call->steps + call->count; step++) {
        const struct activity *each = step->activity;
        const size_t item = item_for(tracer, each);
        visit->work[item].count++;
        visit->work[item].bytes += each->work.bytes;
        tracer->item_times[item].values[tracer->done] +=
            1e-9F * (float)(later(step->end, each->start) - each->start);
        tracer->lacks_an_end |= !each->end && each->stream == opening->stream;
        if (!is_wait(each) && each->stream != opening->stream) {
            escapes |= each->end > closing->end || each->end < opening->start;
            starts_early |= each->start < opening->start;
        }
    }
    uint64_t idle = 0;
    const double busy = (double)busy_time(call, &idle);
    tracer->unaccounted += (double)idle > fmax(UNRECORDED_NANOSECONDS, UNRECORDED_SHARE * busy);
    /* A call that was all queued before it began cannot have waited for another thread. */
    tracer->threaded += call->has_other_threads && call->closing.queued > opening->start;
    tracer->escapes += escapes;
    tracer->early_starts += starts_early;
    if (!tracer->done++ && !call->has_unknown_code && !call->has_other_threads)
        visit->work_hash = random_bits(call->hash, 0) | 1;
    series_add(visit->arena, &visit->times[TIMER_DEVICE], 1e-9 * busy);
}

/* The kernels in a graph's loop have no place in the order of API calls, so they are given that of
 * the latest stamp before them. They come sorted first, by their start. */
static void order_loop_bodies(struct activities activities)
{
    const struct activity *const end = activities.items + activities.count;
    struct activity *body = activities.items;
    uint32_t latest = 0;
    for (const struct activity *stamp = activities.items; stamp < end; stamp++) {
        if (stamp->role != ROLE_STAMP)
            continue;
        for (; !body->order && body->start < stamp->start; body++)
            body->order = latest;
        latest = stamp->order;
    }
    if (body > activities.items)
        qsort(activities.items, activities.count, sizeof *activities.items, by_order);
}

static uint64_t waking_after(const struct activity *closing, const struct activity *end)
{
    for (const struct activity *each = closing + 1; each < end && each->role != ROLE_STAMP; each++)
        if (is_wait(each))
            return later(each->end, closing->end) - closing->end;
    return 0;
}

/* A call's activities are those that were begun between its two stamps. */
static void read_calls(struct tracer *tracer, struct activities activities)
{
    const struct activity *const end = activities.items + activities.count;
    const struct activity *api = NULL;
    struct call call = {0};
    for (const struct activity *each = activities.items; each < end; each++) {
        if (each->role == ROLE_API)
            api = each;
        else if (api && api->order != each->order)
            api = NULL;
        if (each->role != ROLE_STAMP && call.opening) {
            add_step(tracer, &call, each, api);
        } else if (each->role == ROLE_STAMP && !call.opening) {
            call = (struct call){.opening = each, .thread = api ? api->thread : 0};
        } else if (each->role == ROLE_STAMP) {
            call.closing = (struct step){each, api ? api->end : each->start, each->end};
            call.waking = waking_after(each, end);
            end_call(tracer, &call);
            call.opening = NULL;
        }
    }
}

static const char *why_incomplete(const struct tracer *tracer)
{
    if (tracer->lacks_an_end)
        return dropped_records;
    if (tracer->unrecorded_api)
        return arena_format(tracer->visit->arena, "CUPTI does not record the work of %s",
                            tracer->unrecorded_api);
    if (2 * tracer->unaccounted > tracer->calls)
        return "the GPU did work that CUPTI did not record, such as launches from the device";
    if (2 * tracer->threaded > tracer->calls)
        return "another thread launched work during the call, which may be part of it";
    return NULL;
}

void trace_summarise(struct activities activities, size_t calls, struct visit *visit)
{
    struct tracer tracer = {.visit = visit, .calls = calls};
    size_t stamps = 0;
    for (size_t i = 0; i < activities.count; i++)
        stamps += activities.items[i].role == ROLE_STAMP && activities.items[i].end;
    if (!calls || stamps != 2 * calls) {
        visit->no_device_time = dropped_records;
        return;
    }
    qsort(activities.items, activities.count, sizeof *activities.items, by_order);
    order_loop_bodies(activities);
    read_calls(&tracer, activities);
    for (size_t i = 0; tracer.item_times && i < visit->work_count; i++) {
        struct work_item *work = &visit->work[i];
        work->count /= (double)calls;
        work->bytes /= (double)calls;
        work->seconds = reduce_samples(tracer.item_times[i].values, calls, 0).typical;
    }

    if (2 * tracer.early_starts > calls)
        visit->warnings |= WARNING_OTHER_STREAM;
    if (2 * tracer.escapes > calls)
        visit_end(visit, ROW_ERROR,
                  "work on another stream runs outside the timed region; fork that stream from "
                  "the row's, and join it before the call returns");
    visit->no_device_time = why_incomplete(&tracer);
    if (visit->no_device_time) {
        visit->times[TIMER_DEVICE] = (struct series){0};
        visit->work_hash = 0;
    }
}
