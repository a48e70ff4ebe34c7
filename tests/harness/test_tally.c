#include "harness/driver/loop/tally.h"
#include "tests/harness/unit.h"

static void add_trace(struct arena *arena, struct tally *tally, uint64_t identity, double seconds)
{
    struct work_item kernel = {.kind = WORK_KERNEL, .name = "kernel", .seconds = seconds};
    tally_add(arena, tally,
              &(struct visit){.work = &kernel, .work_count = 1, .work_hash = identity});
}

static void a_kernels_time_is_the_mean_of_the_traces_of_the_same_launches(void **state)
{
    (void)state;
    struct arena arena = {0};
    struct tally tally = {0};
    add_trace(&arena, &tally, 7, 1);
    tally_add(&arena, &tally, &(struct visit){0});
    add_trace(&arena, &tally, 7, 2);
    add_trace(&arena, &tally, 8, 100);
    add_trace(&arena, &tally, 7, 6);
    assert_near(tally.sum->work[0].seconds, 3, 1e-12);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kernels_time_is_the_mean_of_the_traces_of_the_same_launches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
