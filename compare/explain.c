#include "compare/explain.h"

#include "results/text/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A part of the difference under this share is not named for its time alone. */
#define NOTABLE_SHARE 0.2
enum { MOST_FINDINGS = 4 };

struct phrase {
    struct arena *arena;
    const char *text, *kinds;
};

static void say(struct phrase *phrase, const char *kind, const char *text)
{
    phrase->text =
        arena_format(phrase->arena, "%s%s%s", phrase->text, *phrase->text ? ", " : "", text);
    phrase->kinds = arena_format(phrase->arena, "%s %s", phrase->kinds, kind);
}

static void say_change(struct phrase *phrase, const char *what, const char *ref, const char *cmp)
{
    if (strcmp(ref, cmp) != 0)
        say(phrase, what, arena_format(phrase->arena, "%s %s to %s", what, ref, cmp));
}

/* Namespaces come and go between versions. */
static const char *bare_name(const struct work_item *item)
{
    const char *colon = item->name ? strrchr(item->name, ':') : NULL;
    return colon ? colon + 1 : item->name ? item->name : "unnamed";
}

const char *work_label(struct arena *arena, const struct work_item *item)
{
    return item->kind == WORK_COPY ? arena_format(arena, "copy %s", bare_name(item))
                                   : bare_name(item);
}

static const char *shape(struct arena *arena, const unsigned sizes[3])
{
    if (sizes[1] <= 1 && sizes[2] <= 1)
        return arena_format(arena, "%u", sizes[0]);
    return arena_format(arena, "%ux%ux%u", sizes[0], sizes[1], sizes[2]);
}

static void say_resources(struct phrase *phrase, const struct work_item *ref,
                          const struct work_item *cmp)
{
    struct arena *arena = phrase->arena;
    const char *local[] = {format_bytes(arena, (double)ref->local_bytes),
                           format_bytes(arena, (double)cmp->local_bytes)};
    /* Less local memory is no reason to be slower, nor more to be faster. */
    const bool local_leads = (cmp->local_bytes > ref->local_bytes) == (cmp->seconds > ref->seconds);
    if (cmp->local_bytes && !ref->local_bytes)
        say(phrase, "spills",
            arena_format(arena, "new spills or stack: %s of local memory a thread", local[1]));
    else if (local_leads)
        say_change(phrase, "local memory", local[0], local[1]);
    say_change(phrase, "block", shape(arena, ref->block), shape(arena, cmp->block));
    say_change(phrase, "registers", format_number(arena, ref->registers),
               format_number(arena, cmp->registers));
    say_change(phrase, "shared memory", format_bytes(arena, (double)ref->shared_bytes),
               format_bytes(arena, (double)cmp->shared_bytes));
    if (ref->occupancy > 0 && cmp->occupancy > 0 && ref->occupancy != cmp->occupancy)
        say(phrase, "occupancy",
            arena_format(arena, "occupancy %.0f%% to %.0f%% (limited by %s)", 100 * ref->occupancy,
                         100 * cmp->occupancy, cmp->limited_by ? cmp->limited_by : "the device"));
    say_change(phrase, "grid", shape(arena, ref->grid), shape(arena, cmp->grid));
    if (ref->local_bytes && !local_leads)
        say_change(phrase, "local memory", local[0], local[1]);
}

/* All but the time. */
static struct phrase differences(struct arena *arena, const struct work_pair *pair)
{
    struct phrase phrase = {arena, "", ""};
    const struct work_item *ref = pair->ref;
    const struct work_item *cmp = pair->cmp;
    if (!ref || !cmp) {
        say(&phrase, ref ? "gone" : "added", ref ? "gone" : "added");
        if ((ref ? ref : cmp)->bytes > 0)
            say(&phrase, "", format_bytes(arena, (ref ? ref : cmp)->bytes));
        return phrase;
    }
    if (fabs(ref->count - cmp->count) >= 0.5)
        say_change(&phrase, ref->kind == WORK_KERNEL ? "launches" : "count",
                   format_number(arena, ref->count), format_number(arena, cmp->count));
    if (ref->kind == WORK_KERNEL)
        say_resources(&phrase, ref, cmp);
    else
        say_change(&phrase, "size", format_bytes(arena, ref->bytes),
                   format_bytes(arena, cmp->bytes));
    return phrase;
}

/* A wait lasts as long as the work that it waits for, so its time says nothing. */
static double busy_seconds(const struct work_item *item)
{
    return item && item->kind != WORK_WAIT ? item->seconds : 0;
}

static bool are_namesakes(const struct work_item *one, const struct work_item *other)
{
    return one->kind == other->kind && !strcmp(bare_name(one), bare_name(other));
}

/* Namesakes pair in the order of their first launches. */
static void pair_work(struct arena *arena, const struct result_row *ref,
                      const struct result_row *cmp, struct explanation *why)
{
    why->pairs = ARENA_NEW(arena, struct work_pair, ref->work_count + cmp->work_count);
    for (size_t i = 0; i < ref->work_count; i++)
        why->pairs[why->pair_count++].ref = &ref->work[i];
    bool *taken = ARENA_NEW(arena, bool, ref->work_count);
    for (const struct work_item *item = cmp->work; item < cmp->work + cmp->work_count; item++) {
        size_t place = 0;
        while (place < ref->work_count && (taken[place] || !are_namesakes(&ref->work[place], item)))
            place++;
        if (place < ref->work_count)
            taken[place] = true;
        else
            place = why->pair_count++;
        why->pairs[place].cmp = item;
    }
    for (struct work_pair *pair = why->pairs; pair < why->pairs + why->pair_count; pair++)
        pair->seconds = busy_seconds(pair->cmp) - busy_seconds(pair->ref);
}

static int greatest_first(const void *left, const void *right)
{
    double one = fabs(((const struct work_pair *)left)->seconds);
    double other = fabs(((const struct work_pair *)right)->seconds);
    return (one < other) - (one > other);
}

static const char *finding(struct arena *arena, const struct work_pair *pair, struct phrase phrase,
                           bool holds_time, double seconds)
{
    const struct work_item *item = pair->cmp ? pair->cmp : pair->ref;
    const char *label = work_label(arena, item);
    if (!pair->ref || !pair->cmp)
        return arena_format(arena, "%s%s %s%s%s", item->kind == WORK_KERNEL ? "kernel " : "", label,
                            phrase.text, busy_seconds(item) > 0 ? ", " : "",
                            busy_seconds(item) > 0 ? format_duration(arena, item->seconds) : "");
    if (!holds_time)
        return arena_format(arena, "%s: %s", label, phrase.text);
    return arena_format(arena, "%s %s to %s (%.0f%% of the difference): %s", label,
                        format_duration(arena, pair->ref->seconds),
                        format_duration(arena, pair->cmp->seconds), 100 * pair->seconds / seconds,
                        *phrase.text                ? phrase.text
                        : item->kind == WORK_KERNEL ? "the same launch and resources"
                                                    : "the same size");
}

const struct explanation *explain_change(struct arena *arena, const struct result_row *ref,
                                         const struct result_row *cmp, double seconds)
{
    if (!ref->work_count || !cmp->work_count || !(fabs(seconds) > 0))
        return NULL;
    struct explanation *why = ARENA_NEW(arena, struct explanation, 1);
    pair_work(arena, ref, cmp, why);
    qsort(why->pairs, why->pair_count, sizeof *why->pairs, greatest_first);

    const char *text = "";
    double on_device = 0;
    size_t found = 0;
    for (const struct work_pair *pair = why->pairs; pair < why->pairs + why->pair_count; pair++) {
        struct phrase phrase = differences(arena, pair);
        const bool holds_time = fabs(pair->seconds / seconds) >= NOTABLE_SHARE;
        on_device += pair->seconds;
        if ((!*phrase.text && !holds_time) || found++ >= MOST_FINDINGS)
            continue;
        text = arena_format(arena, "%s%s%s", text, *text ? "; " : "",
                            finding(arena, pair, phrase, holds_time, seconds));
        if (!why->cause)
            why->cause =
                arena_format(arena, "%d %s%s", seconds > 0,
                             work_label(arena, pair->cmp ? pair->cmp : pair->ref), phrase.kinds);
        if (!why->kernel && pair->cmp && pair->cmp->kind == WORK_KERNEL)
            why->kernel = bare_name(pair->cmp);
    }
    if (found > MOST_FINDINGS)
        text = arena_format(arena, "%s; and %zu more differences", text, found - MOST_FINDINGS);
    if (on_device / seconds < 1 - 2 * NOTABLE_SHARE)
        text = arena_format(arena,
                            "%s%s%s of the difference is not device work, so it lies with the host "
                            "or between launches",
                            *text ? text : "the same launches", "; ",
                            format_duration(arena, fabs(seconds - on_device)));
    why->text =
        *text ? text : "the same launches and resources, with the difference spread over them";
    why->cause = why->cause ? why->cause : arena_format(arena, "%d %d", seconds > 0, *text != '\0');
    return why;
}

const struct explanation *explain_row(struct arena *arena, const struct compared_row *row)
{
    const struct metric *metric = row->table->metric;
    bool changed = row->trend == VERDICT_FAST || row->trend == VERDICT_SLOW ||
                   (row->verdict == VERDICT_FAIL && row->budget && row->loss > row->budget->limit);
    if (!changed || isnan(row->diff) || metric->exact)
        return NULL;
    double seconds = metric_is_time(metric)
                         ? row->cmp.value - row->ref.value
                         : row_timing(row->cmp.row)->mean - row_timing(row->ref.row)->mean;
    return explain_change(arena, row->ref.row, row->cmp.row, seconds);
}
