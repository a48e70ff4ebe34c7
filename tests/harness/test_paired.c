/* The statistics of `ab`, on seeded simulations and on recorded pairs whose truth is known. */
#include "harness/worker/pairing.h"
#include "results/migration/process_times.h"
#include "tests/harness/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 28, BATCH = 32, MOST_PROCESSES = 20, RECORDED_PROCESSES = 12, RECORDED_ROWS = 8 };

static const struct result_pairing rule = {ROWS, 0.95, 0.005, 0};

static void orders_are_balanced_and_vary(void **state)
{
    (void)state;
    int ones_at_the_start = 0;
    for (uint64_t key = 0; key < 400; key++) {
        uint8_t order[BATCH];
        size_t length = 8 * (1 + key % 4);
        size_t ones[QUEUE_PERIOD] = {0};
        pairing_order(scramble(key), order, length);
        for (size_t i = 0; i < length; i++) {
            assert_int_equal(order[i] + order[i ^ 1], 1);
            ones[i % QUEUE_PERIOD] += order[i];
        }
        for (int place = 0; place < QUEUE_PERIOD; place++)
            assert_int_equal(ones[place], length / QUEUE_PERIOD / 2);
        ones_at_the_start += order[0];
    }
    assert_in_range(ones_at_the_start, 160, 240);
}

static struct paired_verdict judge_steady(double ratio, double scatter, size_t count)
{
    double ref[MOST_PROCESSES];
    double cmp[MOST_PROCESSES];
    for (size_t i = 0; i < count; i++) {
        ref[i] = 1e-4;
        cmp[i] = 1e-4 * ratio * (1 + scatter * ((double)(i % 3) - 1));
    }
    return process_times_judge(ref, cmp, count, &rule);
}

static void a_verdict_needs_significance_and_an_effect(void **state)
{
    (void)state;
    assert_int_equal(judge_steady(1.02, 1e-4, 6).status, TREND_SLOW);
    assert_int_equal(judge_steady(0.98, 1e-4, 6).status, TREND_FAST);
    assert_int_equal(judge_steady(1.002, 1e-5, 6).status, TREND_SAME);
    assert_int_equal(judge_steady(1.02, 0.02, 6).status, TREND_UNDECIDED);
    assert_int_equal(judge_steady(1, 0.02, 6).status, TREND_UNDECIDED);
    assert_int_equal(judge_steady(2, 0, 5).status, TREND_UNDECIDED);
    assert_near(judge_steady(1.02, 1e-4, 6).diff, 0.02, 1e-6);
}

/* The share of lone rows called SLOW or FAST, in a run with time for `most` processes that scatter
 * by 1%. No least effect shields them, and none can stop as SAME. */
static double share_called_changed(double slowdown, size_t most)
{
    static const struct result_pairing bare = {1, 0.95, 0, 1e-9};
    struct random random = {.key = most};
    const int rows = 4000;
    int changed = 0;
    for (int row = 0; row < rows; row++) {
        double ref[MOST_PROCESSES];
        double cmp[MOST_PROCESSES];
        for (size_t i = 0; i < MOST_PROCESSES; i++) {
            ref[i] = 1e-4;
            cmp[i] = 1e-4 * exp(slowdown + 0.01 * random_normal(&random));
        }
        size_t count = PAIRED_FIRST_LOOK;
        while (count < most &&
               process_times_judge(ref, cmp, count, &bare).status == TREND_UNDECIDED)
            count += 2;
        changed += process_times_conclude(ref, cmp, count, &bare).status != TREND_UNDECIDED;
    }
    return (double)changed / rows;
}

static void the_last_look_spends_what_is_left_and_no_more(void **state)
{
    (void)state;
    /* With one look, this is a plain t test. */
    assert_near(share_called_changed(0, PAIRED_FIRST_LOOK), 0.05, 0.01);
    /* Looks share some of their errors, so several stay under the limit. */
    for (size_t most = 8; most <= MOST_PROCESSES; most += 4)
        assert_in_range(lround(1000 * share_called_changed(0, most)), 25, 50);
    assert_true(share_called_changed(0.01, 12) > 0.75);
}

/* One process: an offset for each side and one for the load order, drift, a period of 4, noise,
 * and an outlier in every fifty samples. Offsets are as measured on an H100. */
static void simulate_process(struct random *random, double seconds, double slowdown, size_t process,
                             double *ref, double *cmp)
{
    static const double by_place[QUEUE_PERIOD] = {0.7e-6, 1.7e-6, 1.2e-6, 0};
    const double common = seconds + 0.4e-6 * random_normal(random);
    const double apart =
        (0.08e-6 + 3e-4 * seconds) * random_normal(random) + (process % 2 ? 0.1e-6 : -0.1e-6);
    const double drift = 0.02 * random_normal(random) / BATCH;
    float times[2][BATCH];
    uint8_t places[2][BATCH];
    uint8_t order[BATCH];
    pairing_order(random_below(random, UINT64_MAX), order, BATCH);
    for (int i = 0; i < 2 * BATCH; i++) {
        int place = i % BATCH;
        int side = order[place] ^ (i / BATCH);
        double time = (common + by_place[place % QUEUE_PERIOD] + side * apart) * (1 + drift * i) +
                      0.2e-6 * random_normal(random) + (random_below(random, 50) ? 0 : 30e-6);
        times[side][place] = (float)(time * (1 + side * slowdown));
        places[side][place] = (uint8_t)place;
    }
    struct arena arena = {0};
    ref[process] = pairing_estimate(&arena, times[0], places[0], BATCH);
    cmp[process] = pairing_estimate(&arena, times[1], places[1], BATCH);
    arena_free(&arena);
}

static struct paired_verdict simulate_row(struct random *random, double seconds, double slowdown)
{
    double ref[MOST_PROCESSES] = {0};
    double cmp[MOST_PROCESSES] = {0};
    size_t count = 0;
    while (count < MOST_PROCESSES &&
           process_times_judge(ref, cmp, count, &rule).status == TREND_UNDECIDED)
        for (int order = 0; order < 2; order++)
            simulate_process(random, seconds, slowdown, count++, ref, cmp);
    return process_times_conclude(ref, cmp, count, &rule);
}

static double row_seconds(int row)
{
    static const double seconds[] = {8e-6, 12e-6, 60e-6, 400e-6};
    return seconds[row % 4];
}

static void unchanged_tables_seldom_raise_an_alarm(void **state)
{
    (void)state;
    struct random random = {.key = 2};
    int alarms = 0;
    int misses = 0;
    int same = 0;
    const int tables = 100;
    for (int table = 0; table < tables; table++) {
        bool alarm = false;
        bool miss = false;
        for (int row = 0; row < ROWS; row++) {
            struct paired_verdict verdict = simulate_row(&random, row_seconds(row), 0);
            alarm |= verdict.status == TREND_FAST || verdict.status == TREND_SLOW;
            miss |= verdict.low > 0 || verdict.high < 0;
            same += verdict.status == TREND_SAME;
        }
        alarms += alarm;
        misses += miss;
    }
    assert_in_range(alarms, 0, tables / 20);
    assert_in_range(misses, 0, tables / 20);
    assert_in_range(same, tables * ROWS * 9 / 10, tables * ROWS);
}

static void simulated_slowdowns_are_found(void **state)
{
    (void)state;
    struct random random = {.key = 3};
    int found_3 = 0;
    int found_1 = 0;
    for (int row = 0; row < 200; row++) {
        found_3 += simulate_row(&random, row_seconds(row), 0.03).status == TREND_SLOW;
        found_1 += simulate_row(&random, row_seconds(row | 2), 0.01).status == TREND_SLOW;
    }
    assert_in_range(found_3, 180, 200);
    assert_in_range(found_1, 180, 200);
}

struct recording {
    float *times[2];
    uint8_t *places[2];
    size_t count;
};

static void add_recorded_pair(struct arena *arena, char *line,
                              struct recording recordings[RECORDED_ROWS][RECORDED_PROCESSES])
{
    char *fields[7];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i] = strsep(&line, ",");
    long row = (strtol(fields[2], NULL, 10) - 16) / 4 + (strcmp(fields[1], "host") ? 0 : 4);
    struct recording *recording = &recordings[row][strtol(fields[0], NULL, 10) - 1];
    int first = strcmp(fields[4], "cmp") == 0;
    for (int side = 0; side < 2; side++) {
        size_t count = recording->count;
        *ARENA_APPEND(arena, recording->times[side], count) =
            strtof(fields[5 + side], NULL) * 1e-6F;
        count = recording->count;
        *ARENA_APPEND(arena, recording->places[side], count) =
            (uint8_t)(2 * (recording->count % 16) + (side != first));
    }
    recording->count++;
}

static enum trend judge_recorded(struct arena *arena, const struct recording *processes,
                                 double slowdown)
{
    double times[2][RECORDED_PROCESSES];
    for (size_t count = 1; count <= RECORDED_PROCESSES; count++) {
        const struct recording *latest = &processes[count - 1];
        for (int side = 0; side < 2; side++)
            times[side][count - 1] =
                (1 + side * slowdown) *
                pairing_estimate(arena, latest->times[side], latest->places[side], latest->count);
        enum trend status = process_times_judge(times[0], times[1], count, &rule).status;
        if (status != TREND_UNDECIDED)
            return status;
    }
    return process_times_conclude(times[0], times[1], RECORDED_PROCESSES, &rule).status;
}

static void recorded_pairs_are_judged_rightly(void **state)
{
    (void)state;
    const char *shared = getenv("WARPMARK_SHARED");
    if (!shared)
        skip();
    struct arena arena = {0};
    static struct recording recordings[RECORDED_ROWS][RECORDED_PROCESSES];
    FILE *stream = fopen(arena_format(&arena, "%s/h100/paired_self.csv", shared), "r");
    char line[128];
    assert_non_null(stream);
    for (bool heading = true; fgets(line, sizeof line, stream); heading = false)
        if (!heading)
            add_recorded_pair(&arena, line, recordings);
    fclose(stream);

    for (int row = 0; row < RECORDED_ROWS; row++) {
        assert_in_range(judge_recorded(&arena, recordings[row], 0), TREND_UNDECIDED, TREND_SAME);
        assert_int_equal(judge_recorded(&arena, recordings[row], 0.03), TREND_SLOW);
        assert_int_equal(judge_recorded(&arena, recordings[row], -0.03), TREND_FAST);
        if (recordings[row][0].times[0][0] > 50e-6)
            assert_int_equal(judge_recorded(&arena, recordings[row], 0.01), TREND_SLOW);
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_are_balanced_and_vary),
        cmocka_unit_test(a_verdict_needs_significance_and_an_effect),
        cmocka_unit_test(the_last_look_spends_what_is_left_and_no_more),
        cmocka_unit_test(unchanged_tables_seldom_raise_an_alarm),
        cmocka_unit_test(simulated_slowdowns_are_found),
        cmocka_unit_test(recorded_pairs_are_judged_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
