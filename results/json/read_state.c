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

bool read_number(const cJSON *value, double *number)
{
    *number = cJSON_IsNumber(value) ? value->valuedouble : NAN;
    if (cJSON_IsString(value))
        return parse_measurement(value->valuestring, number);
    return cJSON_IsNumber(value) || cJSON_IsNull(value);
}

static bool store(struct reading *reading, const cJSON *value, enum field_kind kind, void *at)
{
    double number = 0;
    uint64_t count = 0;
    if (!value || cJSON_IsNull(value))
        return true;
    switch (kind) {
    case FIELD_TEXT:
        *(const char **)at = reading_text(reading, cJSON_GetStringValue(value));
        return cJSON_IsString(value);
    case FIELD_BOOL:
        *(bool *)at = cJSON_IsTrue(value);
        return cJSON_IsBool(value);
    case FIELD_REAL:
    case FIELD_AMOUNT:
    case FIELD_NOISE:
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
        if (!store(reading, json_member(object, fields->key), fields->kind,
                   (char *)target + fields->offset))
            return FAIL(reading->error, "\"%s\" has an invalid value", fields->key);
    return true;
}

bool read_list(const cJSON *object, const char *key, const cJSON **first, struct error *error)
{
    const cJSON *list = json_member(object, key);
    *first = cJSON_IsArray(list) ? list->child : NULL;
    return !list || cJSON_IsNull(list) || cJSON_IsArray(list) ||
           FAIL(error, "\"%s\" is not an array", key);
}

static bool read_axis_value(struct reading *reading, const cJSON *entry, struct result_row *row)
{
    const char *name = reading_text(reading, json_text(entry, "name"));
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
        *axis = (struct axis_value){name, type, false, reading_text(reading, text)};
    return true;
}

static const cJSON *data_entry(const cJSON *summary, const char *name)
{
    const cJSON *data = json_member(summary, "data");
    for (const cJSON *entry = data ? data->child : NULL; entry; entry = entry->next) {
        const char *entry_name = json_text(entry, "name");
        if (entry_name && !strcmp(entry_name, name))
            return entry;
    }
    return NULL;
}

static const cJSON *data_value(const cJSON *summary, const char *name)
{
    return json_member(data_entry(summary, name), "value");
}

static void index_tags(struct state_reader *reader)
{
    struct arena *scratch = reader->reading->scratch;
    struct summary_fields list = list_summary_fields(scratch);
    for (const struct summary_field *field = list.items; field < list.items + list.count; field++) {
        const char *tags[] = {field->gpu_tag, field->cpu_only_tag};
        for (size_t i = 0; i < COUNT_OF(tags); i++) {
            if (tags[i] && name_set_add(scratch, &reader->tags, tags[i]) == reader->field_count)
                *ARENA_APPEND(scratch, reader->fields, reader->field_count) = field;
        }
    }
}

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

/* The rest of what NVBench derives from its samples would only take up memory. */
static bool is_own_summary(const char *tag)
{
    return !starts_with(tag, "nv/cold/") && !starts_with(tag, "nv/cpu_only/") &&
           !starts_with(tag, "nv/batch/") && !starts_with(tag, "nv/json/");
}

/* It may hold anything; only a "value" that is a number or a text is kept. */
static void read_own_summary(struct reading *reading, const cJSON *summary, struct result_row *row)
{
    const cJSON *entry = data_entry(summary, "value");
    const char *type = json_text(entry, "type");
    const char *text = json_text(entry, "value");
    double value = NAN;
    bool is_number = read_number(json_member(entry, "value"), &value);
    if (is_number ? isnan(value) : !text)
        return;
    const struct metric *metric =
        metric_of_summary(reading->arena, &reading->metrics,
                          (struct metric){.tag = json_text(summary, "tag"),
                                          .name = json_text(summary, "name"),
                                          .hint = json_text(summary, "hint"),
                                          .description = json_text(summary, "description"),
                                          .hidden = json_member(summary, "hide") != NULL,
                                          .whole = type && !strcmp(type, "int64")});
    struct measurement *added = row_add_text(reading->arena, row, metric, NULL);
    added->value = is_number ? value : NAN;
    if (!is_number || (type && !strcmp(type, "string")))
        added->text = reading_text(reading, text);
}

struct summaries {
    struct known_timings known;
    struct result_row own; /* for its measurements, which follow the known ones */
    const char *sample_files[SAMPLE_KINDS];
    bool cpu_only;
};

static bool read_summary(struct state_reader *reader, const cJSON *summary, struct summaries *found)
{
    struct reading *reading = reader->reading;
    const char *tag = json_text(summary, "tag");
    if (!tag && json_member(summary, "values"))
        return refuse_unversioned_layout(reading->error);
    if (!tag)
        return FAIL(reading->error, "a summary has no tag");
    if (starts_with(tag, "nv/cpu_only/"))
        found->cpu_only = true;

    size_t number = name_set_find(&reader->tags, tag);
    if (number != NAME_ABSENT) {
        const struct summary_field *field = reader->fields[number];
        return store(reading, data_value(summary, "value"), field->kind,
                     (char *)&found->known.of[field->metric] + field->offset) ||
               FAIL(reading->error, "the value of %s is not a valid number", tag);
    }
    if (is_own_summary(tag))
        read_own_summary(reading, summary, &found->own);
    for (enum sample_kind kind = 0; kind < SAMPLE_KINDS; kind++)
        if (!strcmp(tag, sample_formats[kind].tag) ||
            !strcmp(tag, sample_formats[kind].cpu_only_tag))
            found->sample_files[kind] = cJSON_GetStringValue(data_value(summary, "filename"));
    return true;
}

static bool read_summaries(struct state_reader *reader, const cJSON *state, struct result_row *row)
{
    struct reading *reading = reader->reading;
    struct summaries found = {.known = no_known_timings()};
    const cJSON *summary = NULL;
    if (!read_list(state, "summaries", &summary, reading->error))
        return false;
    for (size_t count = 0; summary; summary = summary->next) {
        if (++count > MAX_ROW_SUMMARIES)
            return FAIL(reading->error, "more than the limit of %d summaries", MAX_ROW_SUMMARIES);
        if (!read_summary(reader, summary, &found))
            return false;
    }
    /* A state that was skipped midway may hold some numbers, which are no measurement. */
    if (row->state != ROW_MEASURED)
        return true;
    struct timing *cpu = &found.known.of[METRIC_CPU_TIME];
    const struct timing *gpu = &found.known.of[METRIC_GPU_TIME];
    if (found.cpu_only)
        row->device = NO_DEVICE;
    if (row->device == NO_DEVICE && !isnan(gpu->mean))
        row->device = 0;
    if (row->device != NO_DEVICE && !isnan(cpu->mean))
        cpu->count = gpu->count;
    reading_add_known(reading, row, &found.known);
    struct measurement **end = &row->measurements;
    while (*end)
        end = &(*end)->next;
    *end = found.own.measurements;
    if (reading->path)
        samples_load(reading->arena, reading->path, found.sample_files, row);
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
           read_row_block(reader, json_member(state, BLOCK_KEY), row);
}
