/* Fields are named here one by one, independently of the tables that the JSON code uses. */
#include "tests/results/examples.h"

#include "results/read.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAME_WHOLE(field) assert_int_equal(one->field, other->field)
#define SAME_NUMBER(field) assert_same_number(one->field, other->field)
#define SAME_TEXT(field) assert_same_text(one->field, other->field)

void assert_same_number(double one, double other)
{
    if (one != other && !(isnan(one) && isnan(other)))
        fail_msg("%.17g is not %.17g", one, other);
}

void assert_same_text(const char *one, const char *other)
{
    assert_string_equal(one ? one : "(null)", other ? other : "(null)");
}

static void assert_same_timing(const struct timing *one, const struct timing *other)
{
    SAME_NUMBER(mean);
    SAME_NUMBER(noise);
    SAME_NUMBER(min);
    SAME_NUMBER(q1);
    SAME_NUMBER(median);
    SAME_NUMBER(q3);
    SAME_NUMBER(max);
    SAME_WHOLE(count);
}

#define BOTH_HAVE(field) (assert_int_equal(!one->field, !other->field), one->field && other->field)

static void assert_same_processes(const struct process_values *one,
                                  const struct process_values *other)
{
    SAME_WHOLE(count);
    if (BOTH_HAVE(typical))
        assert_memory_equal(one->typical, other->typical, one->count * sizeof(double));
    if (BOTH_HAVE(means))
        assert_memory_equal(one->means, other->means, one->count * sizeof(double));
    if (!BOTH_HAVE(outcome))
        return;
    SAME_NUMBER(outcome->ref);
    SAME_NUMBER(outcome->cmp);
    SAME_NUMBER(outcome->low);
    SAME_NUMBER(outcome->high);
    SAME_WHOLE(outcome->trend);
    SAME_WHOLE(outcome->processes);
}

static void assert_same_measurement(const struct measurement *one, const struct measurement *other)
{
    assert_non_null(other);
    SAME_TEXT(metric->tag);
    SAME_TEXT(metric->name);
    SAME_WHOLE(metric->unit);
    SAME_NUMBER(value);
    SAME_TEXT(text);
    if (BOTH_HAVE(timing))
        assert_same_timing(one->timing, other->timing);
    if (BOTH_HAVE(processes))
        assert_same_processes(one->processes, other->processes);
}

size_t measurement_count(const struct result_row *row)
{
    size_t count = 0;
    for (const struct measurement *each = row->measurements; each; each = each->next)
        count++;
    return count;
}

double figure_value(const struct result_row *row, const char *name)
{
    return row_value(row, &(struct metric){.tag = name, .name = name});
}

static void assert_same_work(const struct work_item *one, const struct work_item *other)
{
    SAME_WHOLE(kind);
    SAME_TEXT(name);
    SAME_NUMBER(count);
    SAME_NUMBER(seconds);
    assert_memory_equal(one->grid, other->grid, sizeof one->grid);
    assert_memory_equal(one->block, other->block, sizeof one->block);
    SAME_WHOLE(registers);
    SAME_WHOLE(shared_bytes);
    SAME_WHOLE(local_bytes);
    SAME_NUMBER(occupancy);
    SAME_TEXT(limited_by);
    SAME_NUMBER(bytes);
}

static void assert_same_lists(const struct result_row *one, const struct result_row *other)
{
    SAME_WHOLE(axis_count);
    SAME_WHOLE(warning_count);
    SAME_WHOLE(work_count);
    for (size_t i = 0; i < one->axis_count; i++) {
        SAME_TEXT(axes[i].name);
        SAME_TEXT(axes[i].text);
        SAME_WHOLE(axes[i].type);
        SAME_WHOLE(axes[i].pow2);
    }
    for (size_t i = 0; i < one->warning_count; i++)
        SAME_TEXT(warnings[i]);
    for (size_t i = 0; i < one->work_count; i++)
        assert_same_work(&one->work[i], &other->work[i]);
    assert_int_equal(measurement_count(one), measurement_count(other));
    for (const struct measurement *each = one->measurements; each; each = each->next)
        assert_same_measurement(each, row_find(other, each->metric));
}

static void assert_same_row(const struct result_row *one, const struct result_row *other)
{
    SAME_WHOLE(device);
    SAME_WHOLE(state);
    SAME_TEXT(reason);
    SAME_WHOLE(skipped_with_other_side);
    SAME_WHOLE(check);
    SAME_WHOLE(throttled_samples);
    SAME_WHOLE(stalled_samples);
    SAME_NUMBER(bytes_moved);
    SAME_WHOLE(plan_index);
    SAME_TEXT(gpu_uuid);
    SAME_WHOLE(unchanged_code);
    SAME_TEXT(no_device_time);
    SAME_WHOLE(method.held);
    SAME_WHOLE(method.batch);
    SAME_TEXT(method.cache_mode);
    SAME_NUMBER(method.timer_step);
    SAME_NUMBER(method.timer_floor);
    SAME_WHOLE(method.processes);
    SAME_WHOLE(method.checked_calls);
    assert_same_lists(one, other);
}

static void assert_same_benchmark(const struct result_benchmark *one,
                                  const struct result_benchmark *other)
{
    SAME_TEXT(name);
    SAME_TEXT(executable);
    SAME_TEXT(build.commit);
    SAME_TEXT(build.compiler);
    SAME_TEXT(build.flags);
    SAME_TEXT(build.cccl);
    SAME_TEXT(build.cccl_source);
    SAME_TEXT(build.module_hash);
    SAME_WHOLE(result_on_host);
    SAME_WHOLE(row_count);
    for (size_t i = 0; i < one->row_count; i++)
        assert_same_row(&one->rows[i], &other->rows[i]);
}

static void assert_same_device(const struct result_device *one, const struct result_device *other)
{
    size_t first = offsetof(struct result_device, sm_version);
    SAME_WHOLE(id);
    SAME_TEXT(name);
    SAME_TEXT(uuid);
    SAME_WHOLE(ecc_state);
    assert_memory_equal((const char *)one + first, (const char *)other + first,
                        offsetof(struct result_device, ecc_state) - first);
}

static void assert_same_side(const struct result *one, const struct result *other)
{
    SAME_WHOLE(argc);
    SAME_TEXT(date);
    SAME_TEXT(driver);
    SAME_TEXT(cpu);
    SAME_TEXT(cache_mode);
    SAME_TEXT(seed);
    SAME_WHOLE(min_samples);
    SAME_NUMBER(timeout);
    SAME_WHOLE(shard.index);
    SAME_WHOLE(shard.count);
    SAME_WHOLE(shard.plan_rows);
    SAME_TEXT(shard.plan_hash);
    SAME_WHOLE(pairing.table_rows);
    SAME_NUMBER(pairing.confidence);
    SAME_NUMBER(pairing.min_effect);
    SAME_NUMBER(pairing.resolution);
    SAME_WHOLE(pairing.by_event_time);
    SAME_WHOLE(pairing.by_device_time);
    SAME_WHOLE(note_count);
    SAME_WHOLE(device_count);
    SAME_WHOLE(benchmark_count);
    for (size_t i = 0; i < one->argc; i++)
        SAME_TEXT(argv[i]);
    for (size_t i = 0; i < one->note_count; i++)
        SAME_TEXT(notes[i]);
    for (size_t i = 0; i < one->device_count; i++)
        assert_same_device(&one->devices[i], &other->devices[i]);
    for (size_t i = 0; i < one->benchmark_count; i++)
        assert_same_benchmark(&one->benchmarks[i], &other->benchmarks[i]);
}

void assert_same_result(const struct result *one, const struct result *other)
{
    assert_same_side(one, other);
    assert_int_equal(!one->reference, !other->reference);
    if (one->reference && other->reference)
        assert_same_side(one->reference, other->reference);
}

char *written(struct arena *arena, const struct result *result,
              void (*write)(const struct result *, FILE *))
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    write(result, stream);
    assert_int_equal(fclose(stream), 0);
    char *copy = arena_text(arena, text);
    free(text);
    return copy;
}

struct result *fixture(struct arena *arena, const char *name)
{
    struct error error;
    const char *path =
        arena_format(arena, "%s/tests/results/fixtures/%s", getenv("WARPMARK_SOURCE"), name);
    struct result *result = result_load(arena, path, &error);
    if (!result)
        fail_msg("%s", error.text);
    return result;
}

struct result *parsed(struct arena *arena, const char *text)
{
    struct error error;
    struct result *result = result_parse(arena, NULL, text, strlen(text), &error);
    if (!result)
        fail_msg("%s, in:\n%s", error.text, text);
    return result;
}

void assert_refused(const char *text, const char *words)
{
    struct arena arena = {0};
    struct error error = {"it was read"};
    assert_null(result_parse(&arena, NULL, text, strlen(text), &error));
    if (!strstr(error.text, words))
        fail_msg("'%s' lacks '%s'", error.text, words);
    arena_free(&arena);
}

int set_up_arena(void **state)
{
    *state = calloc(1, sizeof(struct arena));
    return *state == NULL;
}

int tear_down_arena(void **state)
{
    arena_free(*state);
    free(*state);
    return 0;
}
