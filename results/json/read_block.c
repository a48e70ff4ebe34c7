/* What a state holds under our own key. */
#include "results/json/read_state.h"

#include <math.h>

static bool read_reals(struct reading *reading, const cJSON *object, const char *key,
                       const double **values, size_t *count)
{
    const cJSON *item = NULL;
    if (!read_list(object, key, &item, reading->error))
        return false;
    if (!item)
        return true;
    size_t size = (size_t)cJSON_GetArraySize(json_member(object, key));
    if (*count && *count != size)
        return FAIL(reading->error, "\"%s\" has %zu values for %zu processes", key, size, *count);
    double *value = ARENA_NEW(reading->arena, double, size);
    *values = value;
    *count = size;
    for (; item; item = item->next)
        if (!read_number(item, value++))
            return FAIL(reading->error, "\"%s\" holds something other than numbers", key);
    return true;
}

static bool read_paired(struct reading *reading, const cJSON *object, struct process_values *values)
{
    int trend = find_name(json_text(object, "trend"), trend_names);
    if (!object)
        return true;
    if (trend < 0)
        return FAIL(reading->error, "a row's \"trend\" is unknown");
    struct paired_outcome *outcome = ARENA_NEW(reading->arena, struct paired_outcome, 1);
    *outcome = (struct paired_outcome){NAN, NAN, -INFINITY, INFINITY, .trend = trend};
    values->outcome = outcome;
    return read_fields(reading, object, outcome_fields, outcome);
}

static bool read_details(struct reading *reading, const cJSON *object,
                         struct measurement *measurement)
{
    struct process_values values = {0};
    const cJSON *statistics = json_member(object, "statistics");
    if (statistics && !measurement->timing) {
        measurement->timing = arena_copy(reading->arena, &unknown_timing, 1, sizeof unknown_timing);
        measurement->timing->mean = measurement->value;
    }
    if (!read_fields(reading, statistics, timing_fields, measurement->timing) ||
        !read_reals(reading, object, "typical", &values.typical, &values.count) ||
        !read_reals(reading, object, "means", &values.means, &values.count) ||
        !read_paired(reading, json_member(object, "paired"), &values))
        return false;
    if (values.count || values.outcome)
        measurement->processes = arena_copy(reading->arena, &values, 1, sizeof values);
    return true;
}

static bool read_metrics(struct state_reader *reader, const cJSON *block, struct result_row *row)
{
    struct reading *reading = reader->reading;
    double scratch = NAN;
    if (json_member(block, SCRATCH_KEY) && !read_number(json_member(block, SCRATCH_KEY), &scratch))
        return FAIL(reading->error, "\"%s\" has an invalid value", SCRATCH_KEY);
    if (row->state == ROW_MEASURED)
        row_add_value(reading->arena, row, METRIC(SCRATCH), scratch);
    const cJSON *metrics = json_member(block, "metrics");
    for (struct measurement *each = row->measurements; metrics && each; each = each->next)
        if (!read_details(reading, json_member(metrics, each->metric->tag), each))
            return FAIL_WITHIN(reading->error, "%s", each->metric->tag);

    static const struct field cpu_count[] = {
        {"cpu_samples", FIELD_WHOLE, offsetof(struct timing, count)}, {0}};
    struct measurement *cpu = row->device == NO_DEVICE ? NULL : row_find(row, METRIC(CPU_TIME));
    return !cpu || read_fields(reading, block, cpu_count, cpu->timing);
}

static bool read_process_times(struct state_reader *reader, const cJSON *block,
                               struct result_row *row)
{
    struct process_values values = {0};
    struct measurement *time = row_find(row, row_time_metric(row));
    if (!read_reals(reader->reading, block, "process_times", &values.typical, &values.count))
        return false;
    if (time && values.count) {
        time->processes = arena_copy(reader->reading->arena, &values, 1, sizeof values);
        reader->has_process_times = true;
    }
    return true;
}

static bool read_shape(const cJSON *item, const char *key, unsigned shape[3], struct error *error)
{
    const cJSON *size = NULL;
    if (!read_list(item, key, &size, error))
        return false;
    for (size_t i = 0; size; size = size->next, i++) {
        uint64_t count = 0;
        if (i == 3 || !count_from_number(cJSON_GetNumberValue(size), &count) || count > UINT32_MAX)
            return FAIL(error, "\"%s\" is not a list of three sizes", key);
        shape[i] = (unsigned)count;
    }
    return true;
}

static bool read_work(struct reading *reading, const cJSON *block, struct result_row *row)
{
    const cJSON *item = NULL;
    if (!read_list(block, "work", &item, reading->error))
        return false;
    if (item)
        row->work = ARENA_NEW(reading->arena, struct work_item,
                              (size_t)cJSON_GetArraySize(json_member(block, "work")));
    for (; item; item = item->next) {
        struct work_item *work = &row->work[row->work_count++];
        int kind = find_name(json_text(item, "kind"), work_kind_names);
        if (kind < 0)
            return FAIL(reading->error, "a work item's \"kind\" is unknown");
        work->kind = kind;
        if (!read_fields(reading, item, work_fields, work) ||
            !read_shape(item, "grid", work->grid, reading->error) ||
            !read_shape(item, "block", work->block, reading->error))
            return false;
    }
    return true;
}

bool read_row_block(struct state_reader *reader, const cJSON *block, struct result_row *row)
{
    struct reading *reading = reader->reading;
    row->warnings = read_texts(reading->arena, json_member(block, "warnings"), &row->warning_count);
    return read_fields(reading, block, row_fields, row) && read_metrics(reader, block, row) &&
           read_process_times(reader, block, row) && read_work(reading, block, row);
}
