/* Sample files, in a folder that is the working directory of each test. */
#include "tests/results/examples.h"

#include "results/read.h"
#include "results/write.h"

#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int enter_folder(void **arena)
{
    if (set_up_arena(arena))
        return 1;
    const char *parent = getenv("TMPDIR");
    char *folder = mkdtemp(arena_format(*arena, "%s/samples.XXXXXX", parent ? parent : "/tmp"));
    return !folder || chdir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int leave_folder(void **arena)
{
    char *folder = getcwd(NULL, 0);
    int failed = !folder || chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(folder);
    return tear_down_arena(arena) || failed;
}

static struct result *sampled(struct arena *arena, size_t rows, float first)
{
    static const float clocks[] = {1e9F, 1e9F, 2e9F, 1e9F, 1e9F};
    static struct result_device device = {.name = "Example GPU"};
    const float samples[] = {first, 4, 2, 3, 5};
    struct result *result = ARENA_NEW(arena, struct result, 1);
    *result = (struct result){.devices = &device, .device_count = 1};
    struct result_benchmark *benchmark = result_add_benchmark(arena, result, "b");
    for (size_t i = 0; i < rows; i++) {
        struct result_row *row = result_add_row(arena, benchmark);
        row->device = 0;
        row_add_timing(arena, row, METRIC(GPU_TIME),
                       timing_from_samples(arena, samples, COUNT_OF(samples)));
        row->sample_clocks = clocks;
    }
    return result;
}

static void save(const struct result *result, const char *path, bool with_samples)
{
    struct error error;
    if (!result_save_json(result, path, with_samples, &error))
        fail_msg("%s", error.text);
}

static const struct result_row *first_row(struct arena *arena, const char *path)
{
    struct error error;
    const struct result *result = result_load(arena, path, &error);
    assert_non_null(result);
    return result ? result->benchmarks[0].rows : NULL;
}

static void assert_first_sample(struct arena *arena, const char *path, float wanted)
{
    const struct result_row *row = first_row(arena, path);
    assert_true(row_statistics(row, METRIC(GPU_TIME)).samples &&
                row_statistics(row, METRIC(GPU_TIME)).samples[0] == wanted);
    assert_true(row->sample_clocks && row->sample_clocks[2] == 2e9F);
}

static void statistics_are_right(void **arena)
{
    struct timing timing = *row_timing(sampled(*arena, 1, 1)->benchmarks[0].rows);
    const double got[] = {timing.min, timing.q1, timing.median, timing.q3, timing.max};
    for (size_t i = 0; i < COUNT_OF(got); i++)
        assert_same_number(got[i], (double)i + 1);
    assert_same_number(timing.noise, sqrt(2.5) / 3);
    assert_same_number(timing_from_samples(*arena, timing.samples, 4).median, 2.5);
    assert_same_number(timing_from_samples(*arena, timing.samples, 4).noise, INFINITY);
    assert_same_number(timing_from_samples(*arena, NULL, 0).mean, NAN);
}

static void samples_follow_their_json(void **arena)
{
    save(sampled(*arena, 2, 7), "deep/a.json", true);
    assert_first_sample(*arena, "deep/a.json", 7);
    assert_int_equal(rename("deep", "moved") || rename("moved/a.json", "moved/b.json"), 0);
    assert_first_sample(*arena, "moved/b.json", 7);
    assert_int_equal(rename("moved/a.json-bin", "moved/b.json-bin") ||
                         rename("moved/a.json-freqs-bin", "moved/b.json-freqs-bin"),
                     0);
    assert_first_sample(*arena, "moved/b.json", 7);
    assert_int_equal(rename("moved/b.json", "alone.json"), 0);
    assert_null(row_timing(first_row(*arena, "alone.json"))->samples);
}

static void a_later_run_leaves_nothing_stale(void **arena)
{
    save(sampled(*arena, 3, 7), "a.json", true);
    assert_int_equal(link("a.json", "kept.json"), 0);
    save(sampled(*arena, 1, 8), "a.json", true);
    assert_first_sample(*arena, "a.json", 8);
    assert_int_equal(access("a.json-bin/1.bin", F_OK), -1);
    assert_null(row_timing(first_row(*arena, "kept.json"))->samples);
    save(sampled(*arena, 1, 9), "a.json", false);
    assert_int_equal(access("a.json-bin", F_OK), -1);
    assert_int_equal(access("a.json-freqs-bin", F_OK), -1);
}

static void a_failed_write_keeps_the_earlier_run(void **arena)
{
    struct error error;
    save(sampled(*arena, 1, 7), "a.json", true);
    assert_int_equal(mkdir("a.json-bin/1.bin.tmp", 0777), 0);
    assert_false(result_save_json(sampled(*arena, 2, 8), "a.json", true, &error));
    assert_first_sample(*arena, "a.json", 7);
    assert_int_equal(access("a.json-bin/0.bin.tmp", F_OK), -1);
}

#define FOLDER_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(statistics_are_right),
        FOLDER_TEST(samples_follow_their_json),
        FOLDER_TEST(a_later_run_leaves_nothing_stale),
        FOLDER_TEST(a_failed_write_keeps_the_earlier_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
