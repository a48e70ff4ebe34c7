#include "harness/worker/trace.h"

#include "results/statistics/reduction.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A call with more kinds of launches than this has the rest under their kernels' first. */
enum { MOST_LAUNCH_SHAPES = 32 };

const char escaped_work[] = "work on another stream runs outside the timed region; fork that "
                            "stream from the row's, and join it before the call returns";

struct tracer {
    struct visit *visit;
    struct series *item_times; /* for each of the visit's work items, one value a call */
    size_t calls, done, escapes, early_starts;
};

static int by_order(const void *left, const void *right)
{
    const struct activity *one = left;
    const struct activity *other = right;
    if (one->order != other->order)
        return one->order < other->order ? -1 : 1;
    return (one->start > other->start) - (one->start < other->start);
}

static int by_start(const void *left, const void *right)
{
    uint64_t one = ((const struct activity *)left)->start;
    uint64_t other = ((const struct activity *)right)->start;
    return (one > other) - (one < other);
}

static bool same_launch(const struct work_item *one, const struct work_item *other)
{
    return !memcmp(one->grid, other->grid, sizeof one->grid) &&
           !memcmp(one->block, other->block, sizeof one->block) &&
           one->shared_bytes == other->shared_bytes;
}

static size_t item_for(struct tracer *tracer, const struct work_item *work)
{
    struct visit *visit = tracer->visit;
    for (size_t i = 0; tracer->item_times && i < visit->work_count; i++)
        if (visit->work[i].kind == work->kind && !strcmp(visit->work[i].name, work->name) &&
            (same_launch(&visit->work[i], work) || visit->work_count >= MOST_LAUNCH_SHAPES))
            return i;
    size_t count = visit->work_count;
    *ARENA_APPEND(visit->arena, tracer->item_times, count) =
        (struct series){ARENA_NEW(visit->arena, float, tracer->calls), tracer->calls};
    struct work_item *added = ARENA_APPEND(visit->arena, visit->work, visit->work_count);
    *added = *work;
    added->bytes = 0;
    return count - 1;
}

/* Overlapping work counts once. */
static double busy_seconds(struct activity *first, size_t count)
{
    uint64_t busy = 0;
    uint64_t until = 0;
    qsort(first, count, sizeof *first, by_start);
    for (const struct activity *each = first; each < first + count; each++) {
        if (each->work.kind != WORK_WAIT && each->end > until) {
            busy += each->end - (each->start > until ? each->start : until);
            until = each->end;
        }
    }
    return 1e-9 * (double)busy;
}

static void add_call(struct tracer *tracer, struct activity *opening,
                     const struct activity *closing)
{
    struct visit *visit = tracer->visit;
    bool escapes = false;
    bool starts_early = false;
    for (const struct activity *each = opening + 1; each < closing; each++) {
        size_t item = item_for(tracer, &each->work);
        visit->work[item].count++;
        visit->work[item].bytes += each->work.bytes;
        tracer->item_times[item].values[tracer->done] += 1e-9F * (float)(each->end - each->start);
        if (each->work.kind != WORK_WAIT && each->stream != opening->stream) {
            escapes |= each->end > closing->end || each->end < opening->start;
            starts_early |= each->start < opening->start;
        }
    }
    tracer->escapes += escapes;
    tracer->early_starts += starts_early;
    tracer->done++;
    series_add(visit->arena, &visit->times[TIMER_DEVICE],
               busy_seconds(opening + 1, (size_t)(closing - opening) - 1));
}

static uint64_t identify(uint64_t hash, const struct work_item *work)
{
    const uint64_t facts[] = {(uint64_t)llround(work->count),
                              (uint64_t)llround(work->bytes),
                              work->grid[0],
                              work->grid[1],
                              work->grid[2],
                              work->block[0],
                              work->block[1],
                              work->block[2],
                              work->registers,
                              work->shared_bytes,
                              work->local_bytes};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        hash = random_bits(hash, facts[i]);
    for (const char *letter = work->name; *letter; letter++)
        hash = random_bits(hash, (unsigned char)*letter);
    return hash;
}

void trace_summarise(struct activities activities, size_t calls, struct visit *visit)
{
    struct tracer tracer = {.visit = visit, .calls = calls};
    struct activity *end = activities.items + activities.count;
    size_t stamps = 0;
    for (const struct activity *each = activities.items; each < end; each++)
        stamps += each->is_stamp;
    if (!calls || stamps != 2 * calls) {
        visit->no_device_time = "CUPTI dropped records";
        return;
    }

    qsort(activities.items, activities.count, sizeof *activities.items, by_order);
    struct activity *opening = NULL;
    for (struct activity *each = activities.items; each < end; each++) {
        if (each->is_stamp && opening)
            add_call(&tracer, opening, each);
        if (each->is_stamp)
            opening = opening ? NULL : each;
    }
    for (size_t i = 0; tracer.item_times && i < visit->work_count; i++) {
        struct work_item *work = &visit->work[i];
        work->count /= (double)calls;
        work->bytes /= (double)calls;
        work->seconds = reduce_samples(tracer.item_times[i].values, calls, 0).typical;
        visit->work_identity = identify(visit->work_identity, work);
    }

    visit->warnings &= ~(unsigned)WARNING_OTHER_STREAM;
    if (2 * tracer.early_starts > calls)
        visit->warnings |= WARNING_OTHER_STREAM;
    if (2 * tracer.escapes > calls)
        visit_end(visit, ROW_ERROR, "%s", escaped_work);
}

/* CCCL's, such as _V_300001_SM_900 and CUB_200700_900_NS, and those that nvcc makes up. */
static bool only_tells_versions(const char *name)
{
    static const char *const patterns[] = {
        "", "_V_[0-9]*", "*_[0-9]*_NS", "*_[0-9]*_SM_[0-9]*", "__[0-9]", "_GLOBAL__N_*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (!fnmatch(patterns[i], name, 0))
            return true;
    return false;
}

const char *readable_kernel_name(struct arena *arena, const char *demangled)
{
    char *bare = ARENA_NEW(arena, char, strlen(demangled) + 1);
    size_t length = 0;
    int depth = 0;
    for (const char *at = demangled; *at; at++) {
        depth += *at == '<' || *at == '(';
        if (!depth && *at == ' ')
            length = 0;
        else if (!depth)
            bare[length++] = *at;
        depth -= depth && (*at == '>' || *at == ')');
    }
    bare[length] = '\0';
    const char *name = "";
    while (bare) {
        const char *part = strsep(&bare, ":");
        if (!bare || !only_tells_versions(part))
            name = arena_format(arena, "%s%s%s", name, *name ? "::" : "", part);
    }
    return *name ? name : arena_text(arena, demangled);
}
