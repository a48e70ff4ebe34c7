/* A row as one of NVBench's states. */
#include "results/json/write_parts.h"

#include "results/text/units.h"

#include <inttypes.h>
#include <math.h>

static void put_real_field(struct json_writer *json, const struct field *field, double value)
{
    if (field->kind == FIELD_NOISE && value == INFINITY)
        json_put_text(json, field->key, "inf");
    else if (isfinite(value) && (value != 0 || field->kind != FIELD_AMOUNT))
        json_put_real(json, field->key, value);
}

void put_fields(struct json_writer *json, const struct field *field, const void *object)
{
    for (; field->key; field++) {
        const void *at = (const char *)object + field->offset;
        if (field->kind == FIELD_TEXT && *(const char *const *)at)
            json_put_text(json, field->key, *(const char *const *)at);
        if (field->kind == FIELD_REAL || field->kind == FIELD_AMOUNT || field->kind == FIELD_NOISE)
            put_real_field(json, field, *(const double *)at);
        if (field->kind == FIELD_WHOLE && *(const int64_t *)at)
            json_put_integer(json, field->key, *(const int64_t *)at);
        if (field->kind == FIELD_UNSIGNED && *(const unsigned *)at)
            json_put_integer(json, field->key, *(const unsigned *)at);
        if (field->kind == FIELD_BOOL && *(const bool *)at)
            json_put_bool(json, field->key, true);
    }
}

static void put_entry(struct json_writer *json, const char *name, const char *type,
                      const char *value)
{
    json_open(json, NULL, '{');
    json_put_text(json, "name", name);
    json_put_text(json, "type", type);
    json_put_text(json, "value", value);
    json_close(json, '}');
}

static void open_summary(struct json_writer *json, const char *tag, const char *title,
                         const char *hint)
{
    json_open(json, NULL, '{');
    json_put_text(json, "tag", tag);
    json_put_text(json, title ? "name" : "hide", title ? title : "yes");
    if (hint)
        json_put_text(json, "hint", hint);
    json_open(json, "data", '[');
}

static void close_summary(struct json_writer *json)
{
    json_close(json, ']');
    json_close(json, '}');
}

static void put_real_summary(struct json_writer *json, const char *tag, const char *title,
                             const char *hint, double value)
{
    if (isnan(value))
        return;
    open_summary(json, tag, title, hint);
    put_entry(json, "value", "float64", format_exact(json->arena, value));
    close_summary(json);
}

static void put_summary(struct json_writer *json, const struct summary_field *field,
                        const struct result_row *row)
{
    const char *tag = row->device == NO_DEVICE ? field->cpu_only_tag : field->gpu_tag;
    struct timing timing = row_statistics(row, &known_metrics[field->metric]);
    const void *at = (const char *)&timing + field->offset;
    if (tag && field->kind == FIELD_REAL) {
        put_real_summary(json, tag, field->title, field->hint, *(const double *)at);
    } else if (tag && *(const uint64_t *)at) {
        open_summary(json, tag, field->title, field->hint);
        put_entry(json, "value", "int64",
                  arena_format(json->arena, "%" PRIu64, *(const uint64_t *)at));
        close_summary(json);
    }
}

static void put_own_summary(struct json_writer *json, const struct measurement *measurement)
{
    const struct metric *metric = measurement->metric;
    double value = measurement->value;
    json_open(json, NULL, '{');
    json_put_text(json, "tag", metric->tag);
    json_put_text(json, "name", metric->name);
    if (metric->description)
        json_put_text(json, "description", metric->description);
    if (metric->hint)
        json_put_text(json, "hint", metric->hint);
    if (metric->hidden)
        json_put_text(json, "hide", "yes");
    json_open(json, "data", '[');
    if (measurement->text)
        put_entry(json, "value", "string", measurement->text);
    else if (metric->whole && value == floor(value))
        put_entry(json, "value", "int64", arena_format(json->arena, "%.0f", value));
    else
        put_entry(json, "value", "float64", format_exact(json->arena, value));
    close_summary(json);
}

static void put_sample_files(struct json_output *document, const struct result_row *row)
{
    struct json_writer *json = &document->json;
    const struct timing *timing = row_timing(row);
    const float *values[SAMPLE_KINDS] = {timing->samples, row->sample_clocks};
    if (!document->samples || !timing->samples)
        return;
    for (enum sample_kind kind = 0; kind < SAMPLE_KINDS && values[kind]; kind++) {
        const struct sample_format *format = &sample_formats[kind];
        open_summary(json, row->device == NO_DEVICE ? format->cpu_only_tag : format->tag, NULL,
                     format->hint);
        put_entry(json, "filename", "string",
                  sample_stage_add(document->samples, kind, document->sampled_rows, values[kind],
                                   timing->count));
        put_entry(json, "size", "int64", arena_format(json->arena, "%" PRIu64, timing->count));
        close_summary(json);
    }
    document->sampled_rows++;
}

static void put_summaries(struct json_output *document, const struct result_row *row)
{
    struct json_writer *json = &document->json;
    const struct timing *time = row_timing(row);
    for (size_t i = 0; i < document->summaries.count; i++)
        put_summary(json, &document->summaries.items[i], row);
    /* NVBench's robust script uses the quartiles only where this stands beside them. */
    if (row->device != NO_DEVICE)
        put_real_summary(json, "nv/cold/time/gpu/iqr/relative", NULL, NULL,
                         (time->q3 - time->q1) / time->median);
    for (const struct measurement *each = row->measurements; each; each = each->next)
        if (!metric_is_known(each->metric))
            put_own_summary(json, each);
    put_sample_files(document, row);
}

static void put_reals(struct json_writer *json, const char *key, const double *values, size_t count)
{
    if (!values || !count)
        return;
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_put_real(json, NULL, values[i]);
    json_close(json, ']');
}

/* True where it has statistics that NVBench has no tags for. */
static bool has_own_statistics(const struct measurement *measurement)
{
    const struct timing *timing = measurement->timing;
    if (!timing || measurement->metric == METRIC(CPU_TIME) ||
        measurement->metric == METRIC(GPU_TIME))
        return false;
    return measurement->metric != METRIC(BATCH_TIME) || !isnan(timing->noise) ||
           !isnan(timing->median);
}

static void put_details(struct json_writer *json, const struct measurement *measurement)
{
    const struct process_values *values = measurement->processes;
    json_open(json, measurement->metric->tag, '{');
    if (has_own_statistics(measurement)) {
        json_open(json, "statistics", '{');
        put_fields(json, timing_fields, measurement->timing);
        json_close(json, '}');
    }
    if (values) {
        put_reals(json, "typical", values->typical, values->count);
        put_reals(json, "means", values->means, values->count);
    }
    if (values && values->outcome) {
        json_open(json, "paired", '{');
        json_put_text(json, "trend", trend_names[values->outcome->trend]);
        put_fields(json, outcome_fields, values->outcome);
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void put_metrics(struct json_writer *json, const struct result_row *row)
{
    const struct measurement *cpu = row_find(row, METRIC(CPU_TIME));
    bool opened = false;
    if (isfinite(row_value(row, METRIC(SCRATCH))))
        json_put_real(json, SCRATCH_KEY, row_value(row, METRIC(SCRATCH)));
    if (cpu && cpu->timing->count != row_timing(row)->count)
        json_put_integer(json, "cpu_samples", (int64_t)cpu->timing->count);
    for (const struct measurement *each = row->measurements; each; each = each->next) {
        if (!each->processes && !has_own_statistics(each))
            continue;
        if (!opened)
            json_open(json, "metrics", '{');
        opened = true;
        put_details(json, each);
    }
    if (opened)
        json_close(json, '}');
}

static void put_shape(struct json_writer *json, const char *key, const unsigned shape[3])
{
    if (shape[0])
        put_reals(json, key, (const double[]){shape[0], shape[1], shape[2]}, 3);
}

static void put_work(struct json_writer *json, const struct result_row *row)
{
    json_open(json, "work", '[');
    for (const struct work_item *work = row->work; work < row->work + row->work_count; work++) {
        json_open(json, NULL, '{');
        json_put_text(json, "kind", work_kind_names[work->kind]);
        put_fields(json, work_fields, work);
        put_shape(json, "grid", work->grid);
        put_shape(json, "block", work->block);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_row_block(struct json_writer *json, const struct result_row *row)
{
    json_open(json, BLOCK_KEY, '{');
    json_put_text(json, "state", row_state_names[row->state]);
    json_put_text(json, "check", row_check_names[row->check]);
    if (row->reason)
        json_put_text(json, "reason", row->reason);
    if (row->warning_count)
        json_put_texts(json, "warnings", row->warnings, row->warning_count);
    put_fields(json, row_fields, row);
    if (row->state == ROW_MEASURED)
        put_metrics(json, row);
    if (row->work_count)
        put_work(json, row);
    json_close(json, '}');
}

static const char *state_name(struct arena *arena, const struct result_row *row)
{
    const char *label = row_label(arena, row);
    if (row->device == NO_DEVICE)
        return label;
    return arena_format(arena, "Device=%d%s%s", row->device, *label ? " " : "", label);
}

void put_state(struct json_output *document, const struct result_row *row)
{
    struct json_writer *json = &document->json;
    struct arena *lasting = json->arena;
    struct arena scratch = {0};
    json->arena = &scratch;
    json_new_line(json);
    json_open(json, NULL, '{');
    json_put_text(json, "name", state_name(json->arena, row));
    json_put_integer(json, "device", row->device);
    json_open(json, "axis_values", '[');
    for (size_t i = 0; i < row->axis_count; i++) {
        const struct axis_value *axis = &row->axes[i];
        put_entry(json, axis->name,
                  axis_type_names[axis->type == AXIS_TYPE ? AXIS_STRING : axis->type], axis->text);
    }
    json_close(json, ']');
    json_open(json, "summaries", '[');
    if (row->state == ROW_MEASURED)
        put_summaries(document, row);
    json_close(json, ']');
    json_put_bool(json, "is_skipped", row->state != ROW_MEASURED);
    if (row->state != ROW_MEASURED)
        json_put_text(json, "skip_reason",
                      arena_format(json->arena, "%s%s", row->state == ROW_ERROR ? ERROR_PREFIX : "",
                                   row->reason ? row->reason : ""));
    put_row_block(json, row);
    json_close(json, '}');
    json->arena = lasting;
    arena_free(&scratch);
}
