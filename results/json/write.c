/* NVBench's JSON 1.0.0, one state a line. What it has no place for goes under "warpmark" keys. */
#include "results/write.h"

#include "results/json/layout.h"
#include "results/json/samples.h"
#include "results/json/writer.h"
#include "results/support/output.h"
#include "results/text/name_set.h"
#include "results/text/units.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

struct document {
    struct json_writer json;
    struct sample_stage *samples; /* NULL to write none */
    size_t sampled_rows;
};

/* Unknown values, zero counts and false flags are left out. */
static void put_fields(struct json_writer *json, const struct field *field, const void *object)
{
    for (; field->key; field++) {
        const void *at = (const char *)object + field->offset;
        if (field->kind == FIELD_TEXT && *(const char *const *)at)
            json_put_text(json, field->key, *(const char *const *)at);
        if (field->kind == FIELD_REAL && isfinite(*(const double *)at))
            json_put_real(json, field->key, *(const double *)at);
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
    const void *at = (const char *)row + field->offset;
    if (tag && field->kind == FIELD_REAL) {
        put_real_summary(json, tag, field->title, field->hint, *(const double *)at);
    } else if (tag && *(const uint64_t *)at) {
        open_summary(json, tag, field->title, field->hint);
        put_entry(json, "value", "int64",
                  arena_format(json->arena, "%" PRIu64, *(const uint64_t *)at));
        close_summary(json);
    }
}

static void put_sample_files(struct document *document, const struct result_row *row)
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

static void put_summaries(struct document *document, const struct result_row *row)
{
    struct json_writer *json = &document->json;
    for (const struct summary_field *field = summary_fields; field->offset; field++)
        put_summary(json, field, row);
    /* NVBench's robust script uses the quartiles only where this stands beside them. */
    if (row->device != NO_DEVICE)
        put_real_summary(json, "nv/cold/time/gpu/iqr/relative", NULL, NULL,
                         (row->gpu.q3 - row->gpu.q1) / row->gpu.median);
    for (size_t i = 0; i < row->figure_count; i++) {
        const struct figure *figure = &row->figures[i];
        put_real_summary(json, arena_format(json->arena, FIGURE_TAG_PREFIX "%s", figure->name),
                         figure->name, NULL, figure->value);
    }
    put_sample_files(document, row);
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
    if (row->state == ROW_MEASURED && row->device != NO_DEVICE && row->cpu.count != row->gpu.count)
        json_put_integer(json, "cpu_samples", (int64_t)row->cpu.count);
    if (row->state == ROW_MEASURED && row->process_count) {
        json_open(json, "process_times", '[');
        for (size_t i = 0; i < row->process_count; i++)
            json_put_real(json, NULL, row->process_times[i]);
        json_close(json, ']');
    }
    json_close(json, '}');
}

static const char *state_name(struct arena *arena, const struct result_row *row)
{
    const char *label = row_label(arena, row);
    if (row->device == NO_DEVICE)
        return label;
    return arena_format(arena, "Device=%d%s%s", row->device, *label ? " " : "", label);
}

static void put_state(struct document *document, const struct result_row *row)
{
    struct json_writer *json = &document->json;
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
}

static void put_axis_value(struct json_writer *json, const struct axis_value *value, bool exponents)
{
    int exponent = exponents ? axis_value_exponent(value) : -1;
    double number = 0;
    json_open(json, NULL, '{');
    json_put_text(json, "input_string",
                  exponent < 0 ? value->text : arena_format(json->arena, "%d", exponent));
    json_put_text(json, "description",
                  exponent < 0 ? ""
                               : arena_format(json->arena, "2^%d = %s", exponent, value->text));
    if (value->type == AXIS_TYPE)
        json_put_bool(json, "is_active", true);
    else if (!axis_value_number(value, &number))
        json_put_text(json, "value", value->text);
    else if (value->type == AXIS_INT && fabs(number) < 0x1p63)
        json_put_integer(json, "value", (int64_t)number);
    else
        json_put_real(json, "value", number);
    json_close(json, '}');
}

static void put_axis(struct json_writer *json, const struct result_benchmark *benchmark,
                     const struct axis_value *first)
{
    struct name_set texts = {0};
    struct axis_value *values = NULL;
    size_t count = 0;
    /* NVBench's scripts would show 1000003 on a pow2 axis as 2^19. */
    bool all_powers = true;
    bool any_pow2 = false;
    for (size_t i = 0; i < benchmark->row_count; i++) {
        const struct axis_value *value = row_axis(&benchmark->rows[i], first->name);
        if (!value || name_set_add(json->arena, &texts, value->text) < count)
            continue;
        *ARENA_APPEND(json->arena, values, count) = *value;
        all_powers = all_powers && axis_value_exponent(value) >= 0;
        any_pow2 = any_pow2 || value->pow2;
    }
    json_open(json, NULL, '{');
    json_put_text(json, "name", first->name);
    json_put_text(json, "type", axis_type_names[first->type]);
    json_put_text(json, "flags", all_powers ? "pow2" : "");
    if (any_pow2 && !all_powers)
        json_put_text(json, BLOCK_KEY, "pow2");
    json_open(json, "values", '[');
    for (size_t i = 0; i < count; i++)
        put_axis_value(json, &values[i], all_powers);
    json_close(json, ']');
    json_close(json, '}');
}

static void put_axes(struct json_writer *json, const struct result_benchmark *benchmark)
{
    struct name_set names = {0};
    json_open(json, "axes", '[');
    for (size_t i = 0; i < benchmark->row_count; i++) {
        const struct result_row *row = &benchmark->rows[i];
        for (size_t k = 0; k < row->axis_count; k++) {
            size_t known = names.count;
            if (name_set_add(json->arena, &names, row->axes[k].name) == known)
                put_axis(json, benchmark, &row->axes[k]);
        }
    }
    json_close(json, ']');
}

/* A host benchmark gets an empty list, since NVBench's scripts stop at its own null. */
static void put_devices_used(struct json_writer *json, const struct result *result,
                             const struct result_benchmark *benchmark)
{
    json_open(json, "devices", '[');
    for (size_t k = 0; k < result->device_count; k++) {
        bool used = false;
        for (size_t i = 0; i < benchmark->row_count && !used; i++)
            used = benchmark->rows[i].device == result->devices[k].id;
        if (used)
            json_put_integer(json, NULL, result->devices[k].id);
    }
    json_close(json, ']');
}

static void put_benchmark(struct document *document, const struct result *result, size_t index)
{
    struct json_writer *json = &document->json;
    const struct result_benchmark *benchmark = &result->benchmarks[index];
    json_new_line(json);
    json_open(json, NULL, '{');
    json_put_text(json, "name", benchmark->name);
    json_put_integer(json, "index", (int64_t)index);
    json_put_integer(json, "min_samples", (int64_t)result->min_samples);
    json_put_integer(json, "skip_time", -1);
    json_put_real(json, "timeout", result->timeout);
    json_open(json, BLOCK_KEY, '{');
    put_fields(json, benchmark_fields, benchmark);
    json_close(json, '}');
    put_devices_used(json, result, benchmark);
    put_axes(json, benchmark);
    json_open(json, "states", '[');
    for (size_t i = 0; i < benchmark->row_count; i++)
        put_state(document, &benchmark->rows[i]);
    json_close(json, ']');
    json_close(json, '}');
}

static void put_meta(struct json_writer *json, const struct result *result)
{
    json_open(json, "meta", '{');
    json_put_texts(json, "argv", result->argv, result->argc);
    json_open(json, "version", '{');
    json_open(json, "json", '{');
    json_put_integer(json, "major", 1);
    json_put_integer(json, "minor", 0);
    json_put_integer(json, "patch", 0);
    json_put_text(json, "string", "1.0.0");
    json_close(json, '}');
    json_close(json, '}');
    json_close(json, '}');
}

/* UUIDs stay out of "devices", which NVBench's scripts require to be equal in both files. */
static void put_result_block(struct json_writer *json, const struct result *result)
{
    json_new_line(json);
    json_open(json, BLOCK_KEY, '{');
    json_put_integer(json, "version", BLOCK_VERSION);
    json_put_text(json, "release", WARPMARK_VERSION);
    put_fields(json, result_fields, result);
    json_open(json, "gpu_uuids", '[');
    for (size_t i = 0; i < result->device_count; i++)
        json_put_text(json, NULL, result->devices[i].uuid);
    json_close(json, ']');
    json_close(json, '}');
}

/* Leaves the object open. */
static void put_side(struct document *document, const char *key, const struct result *result)
{
    struct json_writer *json = &document->json;
    json_open(json, key, '{');
    put_meta(json, result);
    put_result_block(json, result);
    json_new_line(json);
    json_open(json, "devices", '[');
    for (size_t i = 0; i < result->device_count; i++) {
        json_open(json, NULL, '{');
        json_put_integer(json, "id", result->devices[i].id);
        put_fields(json, device_fields, &result->devices[i]);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "benchmarks", '[');
    for (size_t i = 0; i < result->benchmark_count; i++)
        put_benchmark(document, result, i);
    json_close(json, ']');
}

static void write_document(const struct result *result, struct sample_stage *samples, FILE *stream)
{
    struct arena scratch = {0};
    struct document document = {{.arena = &scratch, .stream = stream}, samples, 0};
    put_side(&document, NULL, result);
    if (result->reference) {
        json_new_line(&document.json);
        put_side(&document, REFERENCE_KEY, result->reference);
        json_close(&document.json, '}');
    }
    fputs("}\n", stream);
    arena_free(&scratch);
}

void result_write_json(const struct result *result, FILE *stream)
{
    write_document(result, NULL, stream);
}

static bool put_samples_in_place(struct output *output, struct sample_stage *samples)
{
    if (samples->failed)
        return false;
    /* Nothing of the earlier run is touched until the new JSON is known to fit on the disk. */
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return FAIL(samples->error, "cannot write %s: %s", output->path, strerror(errno));
    return sample_stage_commit(samples, output->target);
}

bool result_save_json(const struct result *result, const char *path, bool with_samples,
                      struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (output_is_stream(path)) {
        result_write_json(result, output.stream);
        return output_commit(&output, error);
    }
    struct arena scratch = {0};
    struct sample_stage samples = {.arena = &scratch, .json_path = path, .error = error};
    write_document(result, with_samples ? &samples : NULL, output.stream);
    bool ready = put_samples_in_place(&output, &samples);
    sample_stage_discard(&samples);
    arena_free(&scratch);
    if (ready)
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}
