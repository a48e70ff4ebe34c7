#include "harness/driver/bisect/search.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

enum { COMMITS = 300 };

struct made_up_line {
    int code[COMMITS], cost[COMMITS];
    bool broken[COMMITS];
    int least_seen;
    size_t timings;
};

static enum reply ask(void *context, enum question question, size_t older, size_t newer)
{
    struct made_up_line *line = context;
    if (line->broken[older] || line->broken[newer])
        return REPLY_UNTESTABLE;
    if (question == ASK_WHETHER_CODE_DIFFERS)
        return line->code[older] != line->code[newer] ? REPLY_YES : REPLY_NO;
    assert_int_not_equal(line->code[older], line->code[newer]);
    line->timings++;
    return line->cost[newer] - line->cost[older] > line->least_seen ? REPLY_YES : REPLY_NO;
}

static struct bisection bisect(struct arena *arena, struct made_up_line *line)
{
    struct bisection bisection = {.arena = arena, .ask = ask, .context = line};
    assert_true(bisect_commits(&bisection, COMMITS));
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
            line.code[i] = line.code[i - 1] + (slows || erand48(seed) < 0.1);
            line.broken[i] = i + 1 < COMMITS && erand48(seed) < (line.broken[i - 1] ? 0.8 : 0.05);
        }
        const struct bisection found = bisect(&arena, &line);
        size_t count = 0;
        for (size_t older = 0, newer = 1; newer < COMMITS;
             older = line.broken[newer] ? older : newer, newer++) {
            if (line.broken[newer] || line.cost[newer] == line.cost[older])
                continue;
            assert_true(count < found.culprit_count);
            assert_int_equal(found.culprits[count].older, older);
            assert_int_equal(found.culprits[count].newer, newer);
            assert_int_equal(found.culprits[count++].kind,
                             newer - older > 1 ? CULPRIT_HIDDEN : CULPRIT_ONE);
        }
        assert_int_equal(count, found.culprit_count);
        arena_free(&arena);
    }
}

static void the_same_code_is_never_timed(void **state)
{
    struct arena arena = {0};
    struct made_up_line line = {0};
    (void)state;
    for (size_t i = 123; i < COMMITS; i++)
        line.code[i] = line.cost[i] = 1;
    assert_int_equal(bisect(&arena, &line).culprits->newer, 123);
    assert_int_equal(line.timings, 0);
    arena_free(&arena);
}

static void creep_blames_no_commit(void **state)
{
    struct arena arena = {0};
    struct made_up_line line = {.least_seen = 200};
    (void)state;
    for (int i = 0; i < COMMITS; i++)
        line.code[i] = line.cost[i] = i;
    assert_int_equal(bisect(&arena, &line).culprits->kind, CULPRIT_SPREAD);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_lies_in_the_narrowest_range_that_builds),
        cmocka_unit_test(the_same_code_is_never_timed), cmocka_unit_test(creep_blames_no_commit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
