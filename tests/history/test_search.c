#include "harness/driver/bisect/search.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

enum { COMMITS = 300 };

struct made_up_line {
    int cost[COMMITS];
    bool broken[COMMITS], suspects[COMMITS];
    int least_seen;
    size_t timings;
};

static enum reply ask(void *context, struct commit_span span)
{
    struct made_up_line *line = context;
    if (line->broken[span.older] || line->broken[span.newer])
        return REPLY_UNTESTABLE;
    line->timings++;
    return line->cost[span.newer] - line->cost[span.older] > line->least_seen ? REPLY_SLOWER
                                                                              : REPLY_NOT_SLOWER;
}

static struct bisection bisect(struct arena *arena, struct made_up_line *line)
{
    struct bisection bisection = {
        .arena = arena, .ask = ask, .context = line, .suspects = line->suspects};
    assert_true(bisect_commits(&bisection, (struct commit_span){0, COMMITS - 1}));
    return bisection;
}

static void each_step_lies_in_the_narrowest_range_that_builds(void **state)
{
    unsigned short seed[3] = {1};
    (void)state;
    for (int trial = 0; trial < 500; trial++) {
        struct arena arena = {0};
        struct made_up_line line = {0};
        for (size_t i = 1; i < COMMITS; i++) {
            const bool slows = i == 1 + (size_t)trial % (COMMITS - 1) || erand48(seed) < 0.005;
            line.cost[i] = line.cost[i - 1] + slows;
            line.suspects[i] = erand48(seed) < 0.1 * (trial % 3);
            line.broken[i] = i + 1 < COMMITS && erand48(seed) < (line.broken[i - 1] ? 0.8 : 0.05);
        }
        const struct bisection found = bisect(&arena, &line);
        size_t count = 0;
        for (size_t older = 0, newer = 1; newer < COMMITS;
             older = line.broken[newer] ? older : newer, newer++) {
            if (line.broken[newer] || line.cost[newer] == line.cost[older])
                continue;
            assert_true(count < found.culprit_count);
            assert_int_equal(found.culprits[count].span.older, older);
            assert_int_equal(found.culprits[count].span.newer, newer);
            assert_int_equal(found.culprits[count++].kind,
                             newer - older > 1 ? CULPRIT_HIDDEN : CULPRIT_ONE);
        }
        assert_int_equal(count, found.culprit_count);
        arena_free(&arena);
    }
}

static void suspects_shorten_the_search(void **state)
{
    struct arena arena = {0};
    struct made_up_line line = {.suspects = {[20] = true, [123] = true, [250] = true}};
    (void)state;
    for (size_t i = 123; i < COMMITS; i++)
        line.cost[i] = 1;
    assert_int_equal(bisect(&arena, &line).culprits->span.newer, 123);
    assert_int_equal(line.timings, 6);
    arena_free(&arena);
}

static void creep_blames_no_commit(void **state)
{
    struct arena arena = {0};
    struct made_up_line line = {.least_seen = 200};
    (void)state;
    for (int i = 0; i < COMMITS; i++)
        line.cost[i] = i;
    assert_int_equal(bisect(&arena, &line).culprits->kind, CULPRIT_SPREAD);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_lies_in_the_narrowest_range_that_builds),
        cmocka_unit_test(suspects_shorten_the_search), cmocka_unit_test(creep_blames_no_commit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
