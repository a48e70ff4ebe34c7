/* From cubins and made-up CUPTI records to the code and the resources of a launch. */
#include "harness/worker/device/cupti_records.h"
#include "harness/worker/device/kernel_table.h"
#include "tests/harness/unit.h"

#include <stdio.h>
#include <string.h>

enum cubin { PLAIN, RENAMED, LONGER_LOOP, SEPARATE, OTHER_CALLEE };

struct cupti_functions cupti;
static char **cubin_paths;
static struct kernel_table table;

static void keep_only_kernel(void *context, const char *name, struct kernel_code code)
{
    struct kernel_code *kept = context;
    assert_true(!kept->hash && strstr(name, "scale"));
    *kept = code;
}

static struct kernel_code code_in(enum cubin which, size_t most_bytes)
{
    static char bytes[1 << 16];
    FILE *file = fopen(cubin_paths[which], "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, most_bytes ? most_bytes : sizeof bytes, file);
    (void)fclose(file);
    struct kernel_code code = {0};
    cubin_read(bytes, size, keep_only_kernel, &code);
    return code;
}

static void a_hash_follows_the_instructions_and_not_the_name(void **state)
{
    (void)state;
    assert_in_range(code_in(PLAIN, 0).instructions, 10, 100);
    assert_int_equal(code_in(RENAMED, 0).hash, code_in(PLAIN, 0).hash);
    assert_int_not_equal(code_in(LONGER_LOOP, 0).hash, code_in(PLAIN, 0).hash);
    assert_int_not_equal(code_in(OTHER_CALLEE, 0).hash, code_in(SEPARATE, 0).hash);
    for (size_t bytes = 1; bytes < 1500; bytes += 37)
        assert_int_equal(code_in(PLAIN, bytes).hash, 0);
}

static uint64_t hash_after_launching(const void *handle)
{
    kernel_table_begin_trace(&table);
    if (handle)
        kernel_table_launch(&table, "k", handle);
    const struct known_kernel *found = kernel_table_find(&table, "k");
    return found ? found->code.hash : 0;
}

static void variants_of_one_name_are_told_apart_or_stay_unknown(void **state)
{
    (void)state;
    static const char handles[4];
    kernel_table_load(&table, 1, "k", (struct kernel_code){11, 1});
    assert_int_equal(hash_after_launching(NULL), 11);
    assert_int_equal(hash_after_launching(&handles[0]), 11);
    kernel_table_load(&table, 2, "k", (struct kernel_code){22, 1});
    assert_int_equal(hash_after_launching(&handles[1]), 22);
    assert_int_equal(hash_after_launching(&handles[0]), 11);
    assert_int_equal(hash_after_launching(NULL), 0);
    kernel_table_load(&table, 3, "k", (struct kernel_code){33, 1});
    kernel_table_load(&table, 4, "k", (struct kernel_code){44, 1});
    assert_int_equal(hash_after_launching(&handles[2]), 0);
    kernel_table_clear(&table);
}

static void attributes_are_read_once_in_each_trace(void **state)
{
    (void)state;
    static const char handle;
    kernel_table_load(&table, 1, "k", (struct kernel_code){11, 1});
    for (int trace = 0; trace < 2; trace++) {
        kernel_table_begin_trace(&table);
        assert_non_null(kernel_table_launch(&table, "k", &handle));
        assert_null(kernel_table_launch(&table, "k", &handle));
    }
    kernel_table_clear(&table);
}

static void a_handle_may_be_used_again_after_its_module_is_unloaded(void **state)
{
    (void)state;
    static const char handle;
    kernel_table_load(&table, 1, "k", (struct kernel_code){11, 1});
    kernel_table_launch(&table, "k", &handle)->local_bytes = 256;
    assert_null(kernel_table_launch(&table, "k", &handle));
    kernel_table_unload(&table, 1);
    assert_int_equal(kernel_table_find(&table, "k")->local_bytes, 256);
    kernel_table_load(&table, 2, "k", (struct kernel_code){22, 1});
    assert_int_equal(hash_after_launching(&handle), 22);
    kernel_table_clear(&table);
}

static void records_keep_carve_outs_clusters_and_peer_copies(void **state)
{
    (void)state;
    struct activity activity;
    struct launch_facts launch;
    CUpti_ActivityKernel9 kernel = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                    .name = "k",
                                    .blockX = 64,
                                    .blockY = 2,
                                    .blockZ = 1};
    assert_true(cupti_convert((const void *)&kernel, &activity, &launch));
    assert_true(launch.threads == 128 && launch.carve_out == -1 && !launch.blocks_in_clusters);
    kernel.isSharedMemoryCarveoutRequested = 1;
    kernel.sharedMemoryCarveoutRequested = 25;
    kernel.cacheConfig.config.requested = CU_FUNC_CACHE_PREFER_L1;
    kernel.clusterX = kernel.clusterY = kernel.clusterZ = 2;
    kernel.maxActiveClusters = 15;
    assert_true(cupti_convert((const void *)&kernel, &activity, &launch));
    assert_true(launch.carve_out == 25 && launch.blocks_in_clusters == 120);
    assert_int_equal(launch.cache_config, CU_FUNC_CACHE_PREFER_L1);

    const CUpti_ActivityMemcpyPtoP4 copy = {
        .kind = CUPTI_ACTIVITY_KIND_MEMCPY2, .bytes = 4096, .start = 5, .end = 9};
    assert_true(cupti_convert((const void *)&copy, &activity, &launch));
    assert_true(activity.work.kind == WORK_COPY && activity.work.bytes == 4096 &&
                activity.end == 9);
    const CUpti_ActivitySynchronization wait = {
        .kind = CUPTI_ACTIVITY_KIND_SYNCHRONIZATION,
        .type = CUPTI_ACTIVITY_SYNCHRONIZATION_TYPE_STREAM_WAIT_EVENT};
    assert_false(cupti_convert((const void *)&wait, &activity, &launch));
}

int main(int argc, char **argv)
{
    cubin_paths = argv + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hash_follows_the_instructions_and_not_the_name),
        cmocka_unit_test(variants_of_one_name_are_told_apart_or_stay_unknown),
        cmocka_unit_test(attributes_are_read_once_in_each_trace),
        cmocka_unit_test(a_handle_may_be_used_again_after_its_module_is_unloaded),
        cmocka_unit_test(records_keep_carve_outs_clusters_and_peer_copies),
    };
    return argc == OTHER_CALLEE + 2 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
