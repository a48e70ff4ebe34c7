#include "harness/driver/bisect/search.h"

struct commit_span {
    size_t older, newer;
};

/* The middle, or the nearest to it at a doubling distance, since broken commits come in stretches.
 * At last any that is left; 0 for none. */
static size_t pick(const struct bisection *bisection, struct commit_span span)
{
    const size_t middle = span.older + (span.newer - span.older) / 2;
    for (size_t reach = 0; reach < span.newer - span.older; reach = reach ? 2 * reach : 1) {
        const size_t sides[] = {middle + reach, middle - reach};
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            if (sides[i] > span.older && sides[i] < span.newer && !bisection->untestable[sides[i]])
                return sides[i];
    }
    for (size_t commit = span.older + 1; commit < span.newer; commit++)
        if (!bisection->untestable[commit])
            return commit;
    return 0;
}

/* Gives REPLY_NO where it could tell of both halves whether they are slower. */
static enum reply weigh_halves(const struct bisection *bisection,
                               const struct commit_span halves[2], bool slower[2])
{
    for (enum question question = ASK_WHETHER_CODE_DIFFERS; question <= ASK_WHETHER_SLOWER;
         question++) {
        for (int half = 0; half < 2; half++) {
            const enum reply reply = bisection->ask(bisection->context, question,
                                                    halves[half].older, halves[half].newer);
            if (reply > REPLY_YES)
                return reply;
            slower[half] = reply == REPLY_YES;
            if (question == ASK_WHETHER_CODE_DIFFERS && reply == REPLY_NO) {
                slower[!half] = true;
                return REPLY_NO;
            }
        }
    }
    return REPLY_NO;
}

static bool blame(struct bisection *bisection, struct culprit culprit)
{
    *ARENA_APPEND(bisection->arena, bisection->culprits, bisection->culprit_count) = culprit;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the span.
static bool search(struct bisection *bisection, struct commit_span span)
{
    for (size_t middle; (middle = pick(bisection, span));) {
        const struct commit_span halves[] = {{span.older, middle}, {middle, span.newer}};
        bool slower[2];
        const enum reply reply = weigh_halves(bisection, halves, slower);
        bool searched = reply == REPLY_NO;
        for (int half = 0; half < 2 && searched; half++)
            searched = !slower[half] || search(bisection, halves[half]);
        if (searched && !slower[0] && !slower[1])
            blame(bisection, (struct culprit){span.older, span.newer, CULPRIT_SPREAD});
        if (reply != REPLY_UNTESTABLE)
            return searched;
        bisection->untestable[middle] = true;
    }
    return blame(bisection,
                 (struct culprit){span.older, span.newer,
                                  span.newer - span.older > 1 ? CULPRIT_HIDDEN : CULPRIT_ONE});
}

bool bisect_commits(struct bisection *bisection, size_t count)
{
    bisection->untestable = ARENA_NEW(bisection->arena, bool, count);
    return search(bisection, (struct commit_span){0, count - 1});
}
