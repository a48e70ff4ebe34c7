#include "compare/history/identity.h"

#include "compare/row_key.h"

#include <inttypes.h>
#include <string.h>

const char *model_of(const struct result *result, const struct result_row *row)
{
    const struct result_device *device = result_find_device(result, row->device);
    if (!device)
        return "";
    return device->name && *device->name ? device->name : "GPU";
}

/* Numbers in the axes count by value, so that a run's CSV and JSON agree, unless `as_written`. */
static const char *series_key(struct arena *arena, const struct result *result,
                              const struct result_benchmark *benchmark,
                              const struct result_row *row, bool as_written)
{
    struct name_set text_axes = {0};
    if (as_written)
        collect_text_axes(arena, row, &text_axes);
    const char *model = model_of(result, row);
    const char *name = benchmark_full_name(arena, benchmark);
    return arena_format(arena, "%zu:%s%zu:%s%s", strlen(model), model, strlen(name), name,
                        row_key(arena, row, &text_axes, NULL));
}

struct occurrence {
    const struct result_row *first;
    size_t count;
};

static struct occurrence *count_occurrence(struct series_keys *keys, const char *key,
                                           const struct result_row *row)
{
    const size_t number = name_set_add(keys->arena, &keys->seen, key);
    if (number == keys->count)
        ARENA_APPEND(keys->arena, keys->occurrences, keys->count)->first = row;
    keys->occurrences[number].count++;
    return &keys->occurrences[number];
}

struct series_key next_series_key(struct series_keys *keys,
                                  const struct result_benchmark *benchmark,
                                  const struct result_row *row)
{
    struct arena *arena = keys->arena;
    const char *key = series_key(arena, keys->result, benchmark, row, false);
    const struct result_row *first = count_occurrence(keys, key, row)->first;
    if (first == row)
        return (struct series_key){key, 1};
    /* The strings "1.1" and "1.10" are one number, but two rows where one result has both. */
    const char *written = series_key(arena, keys->result, benchmark, row, true);
    const bool is_respelled =
        strcmp(written, series_key(arena, keys->result, benchmark, first, true)) != 0;
    key = is_respelled ? arena_format(arena, "=%s", written) : key;
    const size_t place =
        count_occurrence(keys, arena_format(arena, "%d %s", row->device, key), row)->count +
        (!is_respelled && row->device == first->device);
    return (struct series_key){place > 1 ? arena_format(arena, "%zu#%s", place, key) : key, place};
}

bool has_points(const struct result_row *row)
{
    return row->state == ROW_MEASURED && row->check != CHECK_FAILED;
}

/* FNV-1a. Digests are only compared among the runs of one commit. */
static void mix(uint64_t *hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
}

static void mix_text(uint64_t *hash, const char *text)
{
    mix(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

const char *run_digest(struct arena *arena, const struct result *result)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    mix_text(&hash, result->date);
    for (size_t b = 0; b < result->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &result->benchmarks[b];
        mix_text(&hash, benchmark_full_name(arena, benchmark));
        for (size_t r = 0; r < benchmark->row_count; r++) {
            const struct result_row *row = &benchmark->rows[r];
            mix_text(&hash, model_of(result, row));
            for (size_t i = 0; i < row->axis_count; i++)
                mix_text(&hash, row->axes[i].text);
            for (const struct measurement *each = row->measurements; each; each = each->next)
                mix(&hash, &each->value, sizeof each->value);
        }
    }
    return arena_format(arena, "%016" PRIx64, hash);
}
