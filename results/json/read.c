/* The outer levels of a JSON result. Members may come in any order. */
#include "results/json/read.h"

#include "results/json/google.h"
#include "results/json/read_state.h"
#include "results/migration/process_times.h"
#include "results/text/units.h"

#include <limits.h>
#include <math.h>
#include <string.h>

struct document {
    struct result *result;
    struct state_reader *states;
    struct google_reader google;
    struct result_benchmark benchmark; /* the one being read */
    bool has_benchmarks, has_states, is_reference;
};

static bool read_document(struct json_cursor *cursor, struct document *document);

/* Reads one value whole, and puts its line before any error of `use`. */
static bool use_value(struct json_cursor *cursor, struct document *document,
                      bool (*use)(struct reading *, struct document *, const cJSON *))
{
    json_peek(cursor);
    const char *start = cursor->at;
    cJSON *value = json_read_value(cursor);
    bool used = value && (use(cursor->reading, document, value) || json_fail_at(cursor, start));
    cJSON_Delete(value);
    return used;
}

static bool use_state(struct reading *reading, struct document *document, const cJSON *state)
{
    struct result_row *row = reading_add_row(reading, &document->benchmark);
    return row && read_state(document->states, state, row);
}

static bool visit_state(struct json_cursor *cursor, void *document)
{
    return use_value(cursor, document, use_state);
}

static bool visit_states(struct json_cursor *cursor, void *context)
{
    struct document *document = context;
    if (json_peek(cursor) == '{')
        return refuse_unversioned_layout(cursor->reading->error);
    document->has_states = true;
    return json_read_array(cursor, visit_state, document);
}

static bool says(const cJSON *object, const char *key, const char *text)
{
    return json_text(object, key) && !strcmp(json_text(object, key), text);
}

static bool is_pow2(const cJSON *axis)
{
    return says(axis, "flags", "pow2") || says(axis, BLOCK_KEY, "pow2");
}

/* Only the benchmark's list of axes tells types from strings and marks powers of two. */
static void describe_axis(const cJSON *axis, struct result_benchmark *benchmark)
{
    const char *name = json_text(axis, "name");
    bool pow2 = is_pow2(axis);
    bool is_type = says(axis, "type", "type");
    for (size_t i = 0; name && (pow2 || is_type) && i < benchmark->row_count; i++) {
        for (size_t k = 0; k < benchmark->rows[i].axis_count; k++) {
            struct axis_value *value = &benchmark->rows[i].axes[k];
            if (strcmp(value->name, name) != 0)
                continue;
            value->pow2 = pow2;
            value->type = is_type ? AXIS_TYPE : value->type;
        }
    }
}

static const char *declared_text(struct reading *reading, const cJSON *value)
{
    double number = json_number(value, "value");
    if (isnan(number))
        return reading_text(reading, json_text(value, "input_string"));
    if (number == floor(number) && fabs(number) < 0x1p63)
        return arena_format(reading->arena, "%.0f", number);
    return format_exact(reading->arena, number);
}

static void declare_axis(struct reading *reading, const cJSON *object,
                         struct result_benchmark *benchmark)
{
    const cJSON *values = json_member(object, "values");
    int type = find_name(json_text(object, "type"), axis_type_names);
    if (type < 0 || !json_text(object, "name"))
        return;
    struct declared_axis *axis =
        ARENA_APPEND(reading->arena, benchmark->axes, benchmark->axis_count);
    *axis = (struct declared_axis){.name = reading_text(reading, json_text(object, "name")),
                                   .type = type,
                                   .pow2 = is_pow2(object)};
    for (const cJSON *value = values ? values->child : NULL; value; value = value->next) {
        const char *text = declared_text(reading, value);
        const char *description = type == AXIS_TYPE ? json_text(value, "description") : NULL;
        if (text)
            *ARENA_APPEND(reading->arena, axis->values, axis->value_count) =
                (struct declared_value){text, reading_text(reading, description)};
    }
}

static bool add_benchmark(struct reading *reading, struct document *document, const cJSON *object)
{
    struct result_benchmark *benchmark = &document->benchmark;
    const cJSON *block = json_member(object, BLOCK_KEY);
    const cJSON *axes = json_member(object, "axes");
    const cJSON *devices = json_member(object, "devices");
    benchmark->name = json_text_copy(reading->arena, object, "name");
    if (!benchmark->name || !document->has_states)
        return FAIL(reading->error, "a benchmark lacks its \"name\" or its \"states\"");
    if (cJSON_GetArraySize(axes) > MAX_ROW_AXES)
        return FAIL(reading->error, "more than the limit of %d axes", MAX_ROW_AXES);
    for (const cJSON *axis = axes ? axes->child : NULL; axis; axis = axis->next) {
        describe_axis(axis, benchmark);
        if (!block || cJSON_IsTrue(json_member(block, DECLARED_KEY)))
            declare_axis(reading, axis, benchmark);
    }
    /* In a CPU-only benchmark, a state's "device" is meaningless. */
    for (size_t i = 0; devices && !devices->child && i < benchmark->row_count; i++)
        if (isnan(row_value(&benchmark->rows[i], METRIC(GPU_TIME))))
            benchmark->rows[i].device = NO_DEVICE;
    if (!read_fields(reading, block, benchmark_fields, benchmark))
        return false;
    *result_add_benchmark(reading->arena, document->result, benchmark->name) = *benchmark;
    return true;
}

static bool visit_benchmark(struct json_cursor *cursor, void *context)
{
    static const struct json_streamed_member streamed[] = {{"states", visit_states}, {0}};
    struct document *document = context;
    document->benchmark = (struct result_benchmark){0};
    document->has_states = false;
    json_peek(cursor);
    const char *start = cursor->at;
    cJSON *object = json_read_object(cursor, streamed, document);
    if (!object)
        return false;
    bool added = !document->has_states && is_google_run(object)
                     ? google_add_run(cursor->reading, &document->google, object)
                     : add_benchmark(cursor->reading, document, object);
    cJSON_Delete(object);
    return added || json_fail_at(cursor, start);
}

static bool visit_benchmarks(struct json_cursor *cursor, void *context)
{
    struct document *document = context;
    document->has_benchmarks = true;
    return json_read_array(cursor, visit_benchmark, document);
}

static bool use_meta(struct reading *reading, struct document *document, const cJSON *meta)
{
    struct result *result = document->result;
    double major = json_number(json_member(json_member(meta, "version"), "json"), "major");
    result->argv = read_texts(reading->arena, json_member(meta, "argv"), &result->argc);
    return isnan(major) || major == 1 ||
           FAIL(reading->error, "this is NVBench JSON of version %g; only 1.x can be read", major);
}

static bool visit_meta(struct json_cursor *cursor, void *document)
{
    return use_value(cursor, document, use_meta);
}

static bool visit_reference(struct json_cursor *cursor, void *context)
{
    struct document *document = context;
    if (document->is_reference)
        return FAIL(cursor->reading->error, "a reference holds a reference of its own");
    struct document reference = {.result = reading_new_result(cursor->reading),
                                 .states = document->states,
                                 .is_reference = true};
    document->result->reference = reference.result;
    return read_document(cursor, &reference);
}

static bool read_devices(struct reading *reading, const cJSON *root, struct result *result)
{
    const cJSON *devices = json_member(root, "devices");
    const cJSON *uuids = json_member(json_member(root, BLOCK_KEY), "gpu_uuids");
    const cJSON *uuid = uuids ? uuids->child : NULL;
    for (const cJSON *entry = devices ? devices->child : NULL; entry; entry = entry->next) {
        double id = json_number(entry, "id");
        if (!(id >= 0 && id <= INT_MAX))
            return FAIL(reading->error, "a device has no valid \"id\"");
        struct result_device *device = reading_device(reading, result, (int)id);
        if (!device || !read_fields(reading, entry, device_fields, device))
            return false;
        if (uuid && cJSON_IsString(uuid))
            device->uuid = arena_text(reading->arena, uuid->valuestring);
        uuid = uuid ? uuid->next : NULL;
    }
    for (size_t i = 0; i < result->benchmark_count; i++) {
        for (size_t k = 0; k < result->benchmarks[i].row_count; k++) {
            int id = result->benchmarks[i].rows[k].device;
            if (id != NO_DEVICE && !reading_device(reading, result, id))
                return false;
        }
    }
    return true;
}

static bool read_result_block(struct reading *reading, const cJSON *block, struct result *result)
{
    const struct result_pairing *rule = &result->pairing;
    if (block && json_number(block, "version") != BLOCK_VERSION)
        return FAIL(reading->error,
                    "its warpmark format is version %g, and this release reads version %d; use a "
                    "later release",
                    json_number(block, "version"), BLOCK_VERSION);
    if (!read_fields(reading, block, result_fields, result))
        return false;
    result->notes = read_texts(reading->arena, json_member(block, "notes"), &result->note_count);
    result->pairs = read_texts(reading->arena, json_member(block, "pairs"), &result->pair_count);
    result->merged_accepts = read_texts(reading->arena, json_member(block, "merged_accepts"),
                                        &result->merged_accept_count);
    /* In a file of NVBench's own, the program that ran holds every benchmark. */
    for (size_t i = 0; !block && result->argc && i < result->benchmark_count; i++)
        result->benchmarks[i].executable = basename(result->argv[0]);
    return !rule->table_rows ||
           (rule->confidence > 0 && rule->confidence < 1 && rule->min_effect >= 0) ||
           FAIL(reading->error, "\"confidence\" or \"min_effect\" is out of range");
}

static bool finish_document(struct reading *reading, struct document *document, const cJSON *root)
{
    if (!document->has_benchmarks)
        return FAIL(reading->error, "not a result file: the JSON has no \"benchmarks\"");
    return google_finish(reading, &document->google, root, document->result) &&
           read_result_block(reading, json_member(root, BLOCK_KEY), document->result) &&
           read_devices(reading, root, document->result);
}

static bool read_document(struct json_cursor *cursor, struct document *document)
{
    static const struct json_streamed_member streamed[] = {{"meta", visit_meta},
                                                           {"benchmarks", visit_benchmarks},
                                                           {REFERENCE_KEY, visit_reference},
                                                           {0}};
    cJSON *root = json_read_object(cursor, streamed, document);
    bool read = root && finish_document(cursor->reading, document, root);
    cJSON_Delete(root);
    return read;
}

bool read_json(struct reading *reading, struct result *result)
{
    struct json_cursor cursor = {reading, reading->text};
    struct state_reader states = {.reading = reading};
    struct document document = {.result = result, .states = &states};
    if (!read_document(&cursor, &document))
        return false;
    if (states.has_process_times)
        migrate_process_times(reading->arena, result);
    if (!json_peek(&cursor))
        return true;
    error_set(reading->error, "there is more text after the end of the JSON");
    return json_fail_at(&cursor, cursor.at);
}
