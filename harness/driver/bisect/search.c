#include "harness/driver/bisect/search.h"

static bool can_split(const struct bisection *bisection, struct commit_span span, size_t commit)
{
    return commit > span.older && commit < span.newer && !bisection->untestable[commit];
}

/* Gives the middle suspect. If the newer end is the only suspect left, it gives that commit's
 * parent, which can clear all the others at once. It gives 0 where the suspects are no help. */
static size_t pick_suspect(const struct bisection *bisection, struct commit_span span)
{
    size_t count = 0;
    for (size_t commit = span.older; commit < span.newer; commit++)
        count += bisection->suspects[commit] && can_split(bisection, span, commit);
    for (size_t commit = span.older, seen = 0; commit < span.newer; commit++)
        if (bisection->suspects[commit] && can_split(bisection, span, commit) &&
            2 * ++seen >= count)
            return commit;
    return bisection->suspects[span.newer] && can_split(bisection, span, span.newer - 1)
               ? span.newer - 1
               : 0;
}

/* Gives the middle commit, or 0 if none is left to test. Broken commits come in stretches, so from
 * a broken middle it moves outwards by 1, 2, 4 and so on. */
static size_t pick(const struct bisection *bisection, struct commit_span span)
{
    const size_t suspect = bisection->suspects ? pick_suspect(bisection, span) : 0;
    if (suspect)
        return suspect;
    const size_t middle = span.older + (span.newer - span.older) / 2;
    for (size_t reach = 0; reach < span.newer - span.older; reach = reach ? 2 * reach : 1) {
        const size_t sides[] = {middle + reach, middle - reach};
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            if (can_split(bisection, span, sides[i]))
                return sides[i];
    }
    for (size_t commit = span.older + 1; commit < span.newer; commit++)
        if (can_split(bisection, span, commit))
            return commit;
    return 0;
}

static bool blame(struct bisection *bisection, struct culprit culprit)
{
    *ARENA_APPEND(bisection->arena, bisection->culprits, bisection->culprit_count) = culprit;
    return true;
}

/* Both halves are always timed. Neither answer follows from the other, since there may be several
 * steps, and the same code may be slower with other data. */
// NOLINTNEXTLINE(misc-no-recursion): each level halves the span.
static bool search(struct bisection *bisection, struct commit_span span)
{
    for (size_t middle; (middle = pick(bisection, span));) {
        const struct commit_span halves[] = {{span.older, middle}, {middle, span.newer}};
        const enum reply first = bisection->ask(bisection->context, halves[0]);
        const enum reply second =
            first > REPLY_SLOWER ? first : bisection->ask(bisection->context, halves[1]);
        if (second == REPLY_STOP)
            return false;
        bisection->untestable[middle] = second == REPLY_UNTESTABLE;
        if (bisection->untestable[middle])
            continue;
        if (first != REPLY_SLOWER && second != REPLY_SLOWER)
            return blame(bisection, (struct culprit){span, CULPRIT_SPREAD});
        return (first != REPLY_SLOWER || search(bisection, halves[0])) &&
               (second != REPLY_SLOWER || search(bisection, halves[1]));
    }
    return blame(bisection, (struct culprit){span, span.newer - span.older > 1 ? CULPRIT_HIDDEN
                                                                               : CULPRIT_ONE});
}

bool bisect_commits(struct bisection *bisection, struct commit_span span)
{
    bisection->untestable = ARENA_NEW(bisection->arena, bool, span.newer + 1);
    return search(bisection, span);
}
