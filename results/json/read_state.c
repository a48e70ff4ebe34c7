#include "results/json/read_state.h"

#include "results/json/samples.h"
#include "results/text/units.h"

#include <limits.h>
#include <math.h>
#include <string.h>

bool refuse_unversioned_layout(struct error *error)
{
    return FAIL(error, "this is one of NVBench's unversioned JSON layouts of 2021, which cannot be "
                       "read; use the CSV of that run, or run again with an NVBench of 2022 or "
                       "later, which writes JSON 1.0.0");
}

int find_name(const char *name, const char *const *names)
{
    for (int i = 0; name && names[i]; i++)
        if (!strcmp(name, names[i]))
            return i;
    return -1;
}

const char **read_texts(struct arena *arena, const cJSON *array, size_t *count)
{
    const char **texts = NULL;
    *count = 0;
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
        if (cJSON_IsString(item))
            *ARENA_APPEND(arena, texts, *count) = arena_text(arena, item->valuestring);
    return texts;
}

/* NVBench writes most numbers as strings. */
static bool read_number(const cJSON *value, double *number)
{
    *number = cJSON_IsNumber(value) ? value->valuedouble : NAN;
    if (cJSON_IsString(value))
        return parse_measurement(value->valuestring, number);
    return cJSON_IsNumber(value) || cJSON_IsNull(value);
}

static bool store(struct arena *arena, const cJSON *value, enum field_kind kind, void *at)
{
    double number = 0;
    uint64_t count = 0;
    if (!value || cJSON_IsNull(value))
        return true;
    switch (kind) {
    case FIELD_TEXT:
        *(const char **)at = cJSON_IsString(value) ? arena_text(arena, value->valuestring) : NULL;
        return cJSON_IsString(value);
    case FIELD_BOOL:
        *(bool *)at = cJSON_IsTrue(value);
        return cJSON_IsBool(value);
    case FIELD_REAL:
        return read_number(value, at);
    case FIELD_WHOLE:
        return read_number(value, &number) && count_from_number(number, at);
    case FIELD_UNSIGNED:
        if (!read_number(value, &number) || !count_from_number(number, &count))
            return false;
        *(unsigned *)at = (unsigned)count;
        return count <= UINT_MAX;
    }
    return false;
}

bool read_fields(struct reading *reading, const cJSON *object, const struct field *fields,
                 void *target)
{
    for (; object && fields->key; fields++)
        if (!store(reading->arena, json_member(object, fields->key), fields->kind,
                   (char *)target + fields->offset))
            return FAIL(reading->error, "\"%s\" has an invalid value", fields->key);
    return true;
}

static bool read_list(const cJSON *object, const char *key, const cJSON **first,
                      struct error *error)
{
    const cJSON *list = json_member(object, key);
    *first = cJSON_IsArray(list) ? list->child : NULL;
    return !list || cJSON_IsNull(list) || cJSON_IsArray(list) ||
           FAIL(error, "\"%s\" is not an array", key);
}

static bool read_axis_value(struct reading *reading, const cJSON *entry, struct result_row *row)
{
    const char *name = json_text_copy(reading->arena, entry, "name");
    const char *text = json_text(entry, "value");
    if (cJSON_IsNumber(json_member(entry, "value")))
        text = format_exact(reading->scratch, json_number(entry, "value"));
    if (!name || !text)
        return FAIL(reading->error, "an axis value lacks its name or its value");
    struct axis_value *axis = reading_add_axis(reading, row);
    if (!axis)
        return false;
    int type = find_name(json_text(entry, "type"), axis_type_names);
    if (type < 0)
        *axis = axis_value_from_text(reading->arena, name, text);
    else
        *axis = (struct axis_value){name, type, false, arena_text(reading->arena, text)};
    return true;
}

static const cJSON *data_value(const cJSON *summary, const char *name)
{
    const cJSON *data = json_member(summary, "data");
    for (const cJSON *entry = data ? data->child : NULL; entry; entry = entry->next) {
        const char *entry_name = json_text(entry, "name");
        if (entry_name && !strcmp(entry_name, name))
            return json_member(entry, "value");
    }
    return NULL;
}

static void index_tags(struct state_reader *reader)
{
    struct arena *scratch = reader->reading->scratch;
    for (const struct summary_field *field = summary_fields; field->offset; field++) {
        const char *tags[] = {field->gpu_tag, field->cpu_only_tag};
        for (size_t i = 0; i < COUNT_OF(tags); i++) {
            if (!tags[i])
                continue;
            name_set_add(scratch, &reader->tags, tags[i]);
            *ARENA_APPEND(scratch, reader->fields, reader->field_count) = field;
        }
    }
}

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

/* A benchmark's own summary may hold anything; only numbers become figures. */
static void read_figure(struct arena *arena, const cJSON *summary, struct result_row *row)
{
    double value = 0;
    if (!read_number(data_value(summary, "value"), &value) || isnan(value))
        return;
    const char *name = json_text_copy(arena, summary, json_text(summary, "name") ? "name" : "tag");
    *ARENA_APPEND(arena, row->figures, row->figure_count) = (struct figure){name, value};
}

static bool read_summary(struct state_reader *reader, const cJSON *summary, struct result_row *row,
                         const char *sample_files[SAMPLE_KINDS])
{
    struct reading *reading = reader->reading;
    const char *tag = json_text(summary, "tag");
    if (!tag && json_member(summary, "values"))
        return refuse_unversioned_layout(reading->error);
    if (!tag)
        return FAIL(reading->error, "a summary has no tag");
    if (starts_with(tag, "nv/cpu_only/"))
        row->device = NO_DEVICE;

    size_t number = name_set_find(&reader->tags, tag);
    if (number != NAME_ABSENT) {
        const struct summary_field *field = reader->fields[number];
        return store(reading->arena, data_value(summary, "value"), field->kind,
                     (char *)row + field->offset) ||
               FAIL(reading->error, "the value of %s is not a valid number", tag);
    }
    if (!starts_with(tag, "nv/"))
        read_figure(reading->arena, summary, row);
    for (enum sample_kind kind = 0; kind < SAMPLE_KINDS; kind++)
        if (!strcmp(tag, sample_formats[kind].tag) ||
            !strcmp(tag, sample_formats[kind].cpu_only_tag))
            sample_files[kind] = cJSON_GetStringValue(data_value(summary, "filename"));
    return true;
}

static bool read_summaries(struct state_reader *reader, const cJSON *state, struct result_row *row)
{
    struct reading *reading = reader->reading;
    const char *sample_files[SAMPLE_KINDS] = {0};
    const cJSON *summary = NULL;
    if (!read_list(state, "summaries", &summary, reading->error))
        return false;
    struct result_row before = *row;
    for (; summary; summary = summary->next)
        if (!read_summary(reader, summary, row, sample_files))
            return false;
    /* A state that was skipped midway may hold some numbers, which are no measurement. */
    if (row->state != ROW_MEASURED) {
        *row = before;
        return true;
    }
    if (row->device == NO_DEVICE && !isnan(row->gpu.mean))
        row->device = 0;
    if (row->device != NO_DEVICE)
        row->cpu.count = row->gpu.count;
    if (reading->path)
        samples_load(reading->arena, reading->path, sample_files, row);
    return true;
}

/* NVBench records an exception as a skip. Only running out of memory is one here too. */
static bool is_failure(const char *reason)
{
    return reason && starts_with(reason, "Unexpected error") && !strstr(reason, "bad_alloc") &&
           !strstr(reason, "out of memory") && !strstr(reason, "out_of_memory");
}

static bool read_outcome(struct reading *reading, const cJSON *state, struct result_row *row)
{
    const cJSON *block = json_member(state, BLOCK_KEY);
    const cJSON *skipped = json_member(state, "is_skipped");
    if (skipped && !cJSON_IsBool(skipped))
        return FAIL(reading->error, "\"is_skipped\" is neither true nor false");
    row->reason = block ? json_text_copy(reading->arena, block, "reason")
                        : json_text_copy(reading->arena, state, "skip_reason");
    if (cJSON_IsTrue(skipped))
        row->state = !block && is_failure(row->reason) ? ROW_ERROR : ROW_SKIPPED;
    if (!block)
        return true;
    int stated = find_name(json_text(block, "state"), row_state_names);
    int check = find_name(json_text(block, "check"), row_check_names);
    if (stated < 0 || check < 0)
        return FAIL(reading->error, "a row's \"state\" or \"check\" is unknown");
    if (stated != ROW_MEASURED)
        row->state = stated;
    row->check = check;
    return true;
}

static bool read_row_block(struct reading *reading, const cJSON *block, struct result_row *row)
{
    static const struct field cpu_count[] = {
        {"cpu_samples", FIELD_WHOLE, offsetof(struct timing, count)}, {0}};
    const cJSON *time = NULL;
    double *times = NULL;
    if (!read_list(block, "process_times", &time, reading->error))
        return false;
    for (; time; time = time->next)
        if (!read_number(time, ARENA_APPEND(reading->arena, times, row->process_count)))
            return FAIL(reading->error, "\"process_times\" holds something other than numbers");
    row->process_times = times;
    row->warnings = read_texts(reading->arena, json_member(block, "warnings"), &row->warning_count);
    return read_fields(reading, block, row_fields, row) &&
           (row->device == NO_DEVICE || read_fields(reading, block, cpu_count, &row->cpu));
}

bool read_state(struct state_reader *reader, const cJSON *state, struct result_row *row)
{
    struct reading *reading = reader->reading;
    const cJSON *entry = NULL;
    if (!cJSON_IsObject(state))
        return FAIL(reading->error, "a state is not an object");
    if (!reader->field_count)
        index_tags(reader);
    double device = json_number(state, "device");
    row->device = device >= 0 && device <= INT_MAX ? (int)device : NO_DEVICE;
    if (!read_list(state, "axis_values", &entry, reading->error))
        return false;
    for (; entry; entry = entry->next)
        if (!read_axis_value(reading, entry, row))
            return false;
    return read_outcome(reading, state, row) && read_summaries(reader, state, row) &&
           read_row_block(reading, json_member(state, BLOCK_KEY), row);
}
