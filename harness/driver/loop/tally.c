#include "harness/driver/loop/tally.h"

#include <string.h>

/* One visit's. An array that grew in the arena would leave its earlier copies behind. */
struct sample_block {
    struct sample_block *earlier;
    size_t count;
    float values[];
};

static void add_block(struct arena *arena, struct sample_block **list, struct series series)
{
    if (!series.count)
        return;
    size_t bytes = series.count * sizeof *series.values;
    struct sample_block *block = arena_array(arena, 1, sizeof *block + bytes);
    *block = (struct sample_block){*list, series.count};
    memcpy(block->values, series.values, bytes);
    *list = block;
}

static struct visit *copy_without_samples(struct arena *arena, const struct visit *visit)
{
    struct arena scratch = {0};
    struct visit bare = *visit;
    struct visit *copy = ARENA_NEW(arena, struct visit, 1);
    memset(bare.times, 0, sizeof bare.times);
    bare.clocks = (struct series){0};
    visit_decode(arena, wire_encode(&scratch, visit_code, &bare), copy);
    arena_free(&scratch);
    return copy;
}

static bool has_same_items(const struct visit *one, const struct visit *other)
{
    for (size_t i = 0; i < one->work_count && one->work_count == other->work_count; i++)
        if (strcmp(one->work[i].name, other->work[i].name) != 0)
            return false;
    return one->work_count == other->work_count && one->work_hash == other->work_hash;
}

/* One process's kernel times carry its offset, which may outweigh a small change. */
static void average_work(struct tally *tally, const struct visit *visit)
{
    struct visit *sum = tally->sum;
    if (!visit->work_count || !has_same_items(sum, visit))
        return;
    const double traces = 1.0 + ++tally->later_traces;
    for (size_t i = 0; i < sum->work_count; i++)
        sum->work[i].seconds += (visit->work[i].seconds - sum->work[i].seconds) / traces;
}

/* A benchmark may have worked its own columns out from times that the trace lengthened. */
static void replace_disturbed(struct arena *arena, struct visit *sum, const struct visit *visit)
{
    const struct visit *copy = copy_without_samples(arena, visit);
    sum->figures = copy->figures;
    sum->figure_count = copy->figure_count;
    sum->disturbed = false;
}

void tally_add(struct arena *arena, struct tally *tally, const struct visit *visit)
{
    struct visit *sum = tally->sum;
    tally->processes += !sum || visit->process != tally->latest_process;
    tally->latest_process = visit->process;
    tally->longest_visit = fmax(tally->longest_visit, visit->seconds);
    for (int timer = 0; timer < TIMERS; timer++)
        if (timer == TIMER_DEVICE || !visit->disturbed)
            add_block(arena, &tally->samples[timer], visit->times[timer]);
    if (!visit->disturbed)
        add_block(arena, &tally->samples[CLOCK_SERIES], visit->clocks);
    const uint64_t batch_calls = visit->disturbed ? 0 : visit->batch_calls;
    if (!sum || visit->state > sum->state) {
        tally->sum = copy_without_samples(arena, visit);
        tally->sum->batch_calls = batch_calls;
        return;
    }
    if (sum->disturbed && !visit->disturbed)
        replace_disturbed(arena, sum, visit);
    if (!sum->no_device_time && visit->no_device_time)
        sum->no_device_time = arena_text(arena, visit->no_device_time);
    average_work(tally, visit);
    sum->warnings |= visit->warnings;
    sum->largest_error = fmax(sum->largest_error, visit->largest_error);
    sum->held &= visit->held;
    sum->synchronizes |= visit->synchronizes;
    sum->batch_calls += batch_calls;
    sum->throttled_samples += visit->throttled_samples;
    sum->checked_calls += visit->checked_calls;
    sum->walltime += visit->walltime;
}

bool tally_is_complete(const struct tally *tally)
{
    return tally->sum && !(tally->sum->disturbed && tally->sum->state == ROW_MEASURED);
}

struct series tally_series(struct arena *arena, const struct tally *tally, int series)
{
    struct sample_block *newest = tally->samples[series];
    if (newest && !newest->earlier)
        return (struct series){newest->values, newest->count};
    struct series all = {0};
    for (const struct sample_block *block = newest; block; block = block->earlier)
        all.count += block->count;
    all.values = ARENA_NEW(arena, float, all.count);
    size_t left = all.count;
    for (const struct sample_block *block = newest; block; block = block->earlier) {
        left -= block->count;
        memcpy(all.values + left, block->values, block->count * sizeof *all.values);
    }
    return all;
}
