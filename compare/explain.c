#include "compare/explain.h"

#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A kernel's change of time is mentioned by itself only above this share of the difference. */
#define NOTABLE_SHARE 0.2
enum { MOST_FINDINGS = 4, BRIEF_DIFFERENCES = 2 };

/* The differences in one kernel, copy or wait, the most telling first. */
struct phrase {
    struct arena *arena;
    const char **items;
    size_t count;
    size_t minor_count; /* of the last items, which seldom explain a change */
    const char *kinds;
};

static void say(struct phrase *phrase, const char *kind, const char *text)
{
    *ARENA_APPEND(phrase->arena, phrase->items, phrase->count) = text;
    phrase->kinds = arena_format(phrase->arena, "%s %s", phrase->kinds, kind);
}

static const char *first_items(struct phrase phrase, size_t count)
{
    const char *text = "";
    for (size_t i = 0; i < count && i < phrase.count; i++)
        text = joined(phrase.arena, text, ", ", phrase.items[i]);
    return text;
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

static bool have_same_code(const struct work_item *one, const struct work_item *other)
{
    return one->code_hash && other->code_hash && !strcmp(one->code_hash, other->code_hash);
}

static void say_code(struct phrase *phrase, const struct work_item *ref,
                     const struct work_item *cmp)
{
    if (!ref->code_hash || !cmp->code_hash || have_same_code(ref, cmp))
        return;
    say(phrase, "code",
        !ref->instructions || !cmp->instructions ? "its code changed"
        : ref->instructions == cmp->instructions
            ? arena_format(phrase->arena, "its code changed (still %u instructions)",
                           cmp->instructions)
            : arena_format(phrase->arena, "its code changed from %u to %u instructions",
                           ref->instructions, cmp->instructions));
}

static void say_registers_and_shared(struct phrase *phrase, const struct work_item *ref,
                                     const struct work_item *cmp)
{
    struct arena *arena = phrase->arena;
    say_change(phrase, "registers", format_number(arena, ref->registers),
               format_number(arena, cmp->registers));
    say_change(phrase, "shared memory", format_bytes(arena, (double)ref->shared_bytes),
               format_bytes(arena, (double)cmp->shared_bytes));
}

/* The resources and the occupancy that follows from them are one difference. */
static void say_occupancy(struct phrase *phrase, const struct work_item *ref,
                          const struct work_item *cmp)
{
    struct arena *arena = phrase->arena;
    struct phrase parts = {.arena = arena, .kinds = ""};
    say_registers_and_shared(&parts, ref, cmp);
    say(&parts, "occupancy",
        arena_format(arena, "occupancy %.0f%% to %.0f%% (limited by %s)", 100 * ref->occupancy,
                     100 * cmp->occupancy, cmp->limited_by ? cmp->limited_by : "the device"));
    say(phrase, parts.kinds, first_items(parts, SIZE_MAX));
}

static void say_resources(struct phrase *phrase, const struct work_item *ref,
                          const struct work_item *cmp)
{
    struct arena *arena = phrase->arena;
    const char *local[] = {format_bytes(arena, (double)ref->local_bytes),
                           format_bytes(arena, (double)cmp->local_bytes)};
    /* Less local memory is no reason to be slower, nor more to be faster. */
    const bool local_leads = (cmp->local_bytes > ref->local_bytes) == (cmp->seconds > ref->seconds);
    const bool occupancy_differs =
        ref->occupancy > 0 && cmp->occupancy > 0 && ref->occupancy != cmp->occupancy;
    say_code(phrase, ref, cmp);
    if (cmp->local_bytes && !ref->local_bytes)
        say(phrase, "spills",
            arena_format(arena, "new spills or stack: %s of local memory a thread", local[1]));
    else if (local_leads)
        say_change(phrase, "local memory", local[0], local[1]);
    say_change(phrase, "block", shape(arena, ref->block), shape(arena, cmp->block));
    if (occupancy_differs)
        say_occupancy(phrase, ref, cmp);
    say_change(phrase, "grid", shape(arena, ref->grid), shape(arena, cmp->grid));
    const size_t telling = phrase->count;
    if (!occupancy_differs)
        say_registers_and_shared(phrase, ref, cmp);
    if (ref->local_bytes && !local_leads)
        say_change(phrase, "local memory", local[0], local[1]);
    phrase->minor_count = phrase->count - telling;
}

/* All but the time. */
static struct phrase differences(struct arena *arena, const struct work_pair *pair)
{
    struct phrase phrase = {.arena = arena, .kinds = ""};
    const struct work_item *ref = pair->ref;
    const struct work_item *cmp = pair->cmp;
    if (!ref || !cmp) {
        const char *kind = ref ? "gone" : "added";
        const double bytes = (ref ? ref : cmp)->bytes;
        say(&phrase, kind, joined(arena, kind, ", ", bytes > 0 ? format_bytes(arena, bytes) : ""));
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

static bool have_same_name(const struct work_item *one, const struct work_item *other)
{
    return one->kind == other->kind && !strcmp(bare_name(one), bare_name(other));
}

static bool are_identical(const struct work_item *one, const struct work_item *other)
{
    return have_same_name(one, other) && have_same_code(one, other);
}

/* The strongest kind of match is tried first, so a renamed kernel is found by its code. Items that
 * match equally well are paired in the order of their first launches. */
static void pair_work(struct arena *arena, const struct result_row *ref,
                      const struct result_row *cmp, struct explanation *why)
{
    static bool (*const likenesses[])(const struct work_item *, const struct work_item *) = {
        are_identical, have_same_code, have_same_name};
    why->pairs = ARENA_NEW(arena, struct work_pair, ref->work_count + cmp->work_count);
    for (size_t i = 0; i < ref->work_count; i++)
        why->pairs[why->pair_count++].ref = &ref->work[i];
    bool *placed = ARENA_NEW(arena, bool, cmp->work_count);
    for (size_t round = 0; round < COUNT_OF(likenesses); round++) {
        for (size_t c = 0; c < cmp->work_count; c++) {
            for (size_t r = 0; r < ref->work_count && !placed[c]; r++) {
                placed[c] = !why->pairs[r].cmp && likenesses[round](&ref->work[r], &cmp->work[c]);
                if (placed[c])
                    why->pairs[r].cmp = &cmp->work[c];
            }
        }
    }
    for (size_t c = 0; c < cmp->work_count; c++)
        if (!placed[c])
            why->pairs[why->pair_count++].cmp = &cmp->work[c];
    for (struct work_pair *pair = why->pairs; pair < why->pairs + why->pair_count; pair++)
        pair->seconds = busy_seconds(pair->cmp) - busy_seconds(pair->ref);
}

static int greatest_first(const void *left, const void *right)
{
    double one = fabs(((const struct work_pair *)left)->seconds);
    double other = fabs(((const struct work_pair *)right)->seconds);
    return (one < other) - (one > other);
}

/* Mentions the change of time if it is a large share of the whole difference. */
static bool holds_time(const struct work_pair *pair, double seconds)
{
    return fabs(pair->seconds / seconds) >= NOTABLE_SHARE;
}

static const char *finding(struct arena *arena, const struct work_pair *pair, const char *changes,
                           double seconds)
{
    const struct work_item *item = pair->cmp ? pair->cmp : pair->ref;
    const char *label = work_label(arena, item);
    if (!pair->ref || !pair->cmp)
        return arena_format(arena, "%s%s %s%s%s", item->kind == WORK_KERNEL ? "kernel " : "", label,
                            changes, busy_seconds(item) > 0 ? ", " : "",
                            busy_seconds(item) > 0 ? format_duration(arena, item->seconds) : "");
    if (!have_same_name(pair->ref, item))
        label = arena_format(arena, "%s (renamed from %s)", label, bare_name(pair->ref));
    if (!holds_time(pair, seconds))
        return arena_format(arena, "%s: %s", label, changes);
    if (!*changes)
        changes = item->kind != WORK_KERNEL         ? "the same size"
                  : have_same_code(pair->ref, item) ? "the same code and launch"
                                                    : "the same launch and resources";
    return arena_format(arena, "%s %s to %s (%.0f%% of the difference): %s", label,
                        format_duration(arena, pair->ref->seconds),
                        format_duration(arena, pair->cmp->seconds), 100 * pair->seconds / seconds,
                        changes);
}

/* "" if the device's work accounts for most of the difference. */
static const char *host_finding(struct arena *arena, const struct explanation *why, double seconds)
{
    double on_device = 0;
    for (size_t i = 0; i < why->pair_count; i++)
        on_device += why->pairs[i].seconds;
    if (on_device / seconds >= 1 - 2 * NOTABLE_SHARE)
        return "";
    return arena_format(arena,
                        "%s of the difference is not device work, so it lies with the host or "
                        "between launches",
                        format_duration(arena, fabs(seconds - on_device)));
}

/* The first finding is always in the brief text, and a further one if it holds time too. */
static void describe_work(struct arena *arena, struct explanation *why, double seconds, size_t room)
{
    size_t found = 0;
    why->text = why->brief = "";
    for (const struct work_pair *pair = why->pairs; pair < why->pairs + why->pair_count; pair++) {
        const struct phrase phrase = differences(arena, pair);
        if ((!phrase.count && !holds_time(pair, seconds)) || found++ >= MOST_FINDINGS)
            continue;
        why->text = joined(arena, why->text, "; ",
                           finding(arena, pair, first_items(phrase, SIZE_MAX), seconds));
        if (room && (found == 1 || holds_time(pair, seconds))) {
            const size_t taken = room > 1 && phrase.count - phrase.minor_count > 1 ? room : 1;
            why->brief = joined(arena, why->brief, "; ",
                                finding(arena, pair, first_items(phrase, taken), seconds));
            room -= taken;
        }
        if (!why->cause)
            why->cause =
                arena_format(arena, "%d %s%s", seconds > 0,
                             work_label(arena, pair->cmp ? pair->cmp : pair->ref), phrase.kinds);
        if (!why->kernel && pair->cmp && pair->cmp->kind == WORK_KERNEL)
            why->kernel = bare_name(pair->cmp);
    }
    if (found > MOST_FINDINGS)
        why->text =
            arena_format(arena, "%s; and %zu more differences", why->text, found - MOST_FINDINGS);
}

const struct explanation *explain_change(struct arena *arena, const struct result_row *ref,
                                         const struct result_row *cmp, double seconds)
{
    if (!ref->work_count || !cmp->work_count || !(fabs(seconds) > 0))
        return NULL;
    struct explanation *why = ARENA_NEW(arena, struct explanation, 1);
    pair_work(arena, ref, cmp, why);
    qsort(why->pairs, why->pair_count, sizeof *why->pairs, greatest_first);
    const char *host = host_finding(arena, why, seconds);
    describe_work(arena, why, seconds, BRIEF_DIFFERENCES - (*host != '\0'));
    if (!why->cause) {
        why->cause = arena_format(arena, "%d %d", seconds > 0, *host != '\0');
        why->text = why->brief =
            *host ? "the same launches"
                  : "the same launches and resources, with the difference spread over them";
    }
    why->text = joined(arena, why->text, "; ", host);
    why->brief = joined(arena, why->brief, "; ", host);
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
