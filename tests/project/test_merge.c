/* Merging shards from several GPUs, with made-up results. */
#include "harness/driver/shard/merge.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static struct arena arena;
static struct error error;

static struct result *new_shard(unsigned index, unsigned count, size_t plan_rows, const char *model)
{
    struct result *shard = ARENA_NEW(&arena, struct result, 1);
    shard->source = arena_format(&arena, "%u.json", index);
    shard->driver = index == 1 ? "580" : "590";
    shard->shard = (struct result_shard){index, count, plan_rows, model};
    for (int id = 0; id < 2; id++)
        *ARENA_APPEND(&arena, shard->devices, shard->device_count) = (struct result_device){
            .id = id, .name = model, .uuid = arena_format(&arena, "node%u-gpu%d", index, id)};
    result_add_benchmark(&arena, shard, "sum");
    return shard;
}

static struct result_row *add_row(struct result *shard, size_t plan_index, int device, size_t size)
{
    struct result_row *row = result_add_row(&arena, shard->benchmarks);
    row->plan_index = plan_index;
    row->device = device;
    *ARENA_APPEND(&arena, row->axes, row->axis_count) = (struct axis_value){
        .name = "Elements", .type = AXIS_INT, .text = arena_format(&arena, "%zu", size)};
    return row;
}

static const struct result *merge_two(const struct result *one, const struct result *other)
{
    return shards_merge(&arena, (const struct result *[]){one, other}, 2, &error);
}

static void shards_on_different_gpus_make_one_table_and_rows_keep_their_gpu(void **state)
{
    (void)state;
    struct result *one = new_shard(1, 2, 3, "H100");
    struct result *other = new_shard(2, 2, 3, "H100");
    add_row(one, 1, 0, 20);
    add_row(other, 0, 1, 10);
    add_row(other, 2, 1, 30)->gpu_uuid = "before-the-requeue";
    const struct result *merged = merge_two(other, one);

    assert_non_null(merged);
    assert_int_equal(merged->device_count, 1);
    assert_string_equal(merged->driver, "580, 590");
    const char *uuids[] = {"node2-gpu1", "node1-gpu0", "before-the-requeue"};
    for (size_t i = 0; i < COUNT_OF(uuids); i++) {
        assert_int_equal(merged->benchmarks[0].rows[i].device, merged->devices[0].id);
        assert_string_equal(merged->benchmarks[0].rows[i].gpu_uuid, uuids[i]);
    }
}

static void a_plan_for_two_gpus_keeps_both(void **state)
{
    (void)state;
    struct result *one = new_shard(1, 2, 2, "H100");
    struct result *other = new_shard(2, 2, 2, "H100");
    add_row(one, 0, 0, 10);
    add_row(other, 1, 1, 10);
    const struct result *merged = merge_two(one, other);

    assert_non_null(merged);
    assert_int_equal(merged->device_count, 2);
    assert_int_equal(merged->benchmarks[0].rows[1].device, 1);
}

static void mixed_gpu_models_are_refused_by_name(void **state)
{
    (void)state;
    struct result *one = new_shard(1, 2, 2, "H100");
    struct result *other = new_shard(2, 2, 2, "H200");
    add_row(one, 0, 0, 10);
    add_row(other, 1, 0, 20);
    assert_null(merge_two(one, other));
    assert_non_null(strstr(error.text, "GPU models, H100 and H200"));
}

static void a_row_twice_or_outside_the_plan_is_refused(void **state)
{
    (void)state;
    for (size_t stray = 0; stray <= 2; stray += 2) {
        struct result *one = new_shard(1, 2, 2, "H100");
        struct result *other = new_shard(2, 2, 2, "H100");
        add_row(one, 0, 0, 10);
        add_row(other, 1, 0, 20);
        add_row(other, stray, 0, 30);
        assert_null(merge_two(one, other));
        assert_non_null(strstr(error.text, "2.json: a row of sum"));
    }
}

static void any_split_in_any_order_merges_back_into_the_plan(void **state)
{
    (void)state;
    enum { MOST_SHARDS = 7 };
    unsigned seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        unsigned count = 1 + (unsigned)rand_r(&seed) % MOST_SHARDS;
        unsigned turn = (unsigned)rand_r(&seed) % count;
        size_t rows = 1 + (size_t)rand_r(&seed) % 40;
        struct result *shards[MOST_SHARDS];
        for (unsigned i = 0; i < count; i++)
            shards[i] = new_shard(1 + (i + turn) % count, count, rows, "H100");
        for (size_t i = 0; i < rows; i++)
            row_add_value(&arena, add_row(shards[(unsigned)rand_r(&seed) % count], i, 0, i),
                          METRIC(GPU_TIME), (double)i);

        const struct result *merged =
            shards_merge(&arena, (const struct result *const *)shards, count, &error);
        assert_non_null(merged);
        assert_int_equal(merged->shard.count, 0);
        assert_int_equal(merged->benchmark_count, 1);
        assert_int_equal(merged->benchmarks[0].row_count, rows);
        for (size_t i = 0; i < rows; i++)
            assert_true(row_statistics(&merged->benchmarks[0].rows[i], METRIC(GPU_TIME)).mean ==
                        (double)i);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_on_different_gpus_make_one_table_and_rows_keep_their_gpu),
        cmocka_unit_test(a_plan_for_two_gpus_keeps_both),
        cmocka_unit_test(mixed_gpu_models_are_refused_by_name),
        cmocka_unit_test(a_row_twice_or_outside_the_plan_is_refused),
        cmocka_unit_test(any_split_in_any_order_merges_back_into_the_plan),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
