#include "results/json/cursor.h"

#include <math.h>
#include <string.h>

char json_peek(struct json_cursor *cursor)
{
    cursor->at += strspn(cursor->at, " \t\r\n");
    return *cursor->at;
}

static bool take(struct json_cursor *cursor, const char *token)
{
    json_peek(cursor);
    bool there = !strncmp(cursor->at, token, strlen(token));
    cursor->at += there ? strlen(token) : 0;
    return there;
}

bool json_fail_at(const struct json_cursor *cursor, const char *place)
{
    size_t line = 1;
    for (const char *at = cursor->reading->text; at < place; at++)
        line += *at == '\n';
    return FAIL_WITHIN(cursor->reading->error, "line %zu", line);
}

static bool fail_syntax(struct json_cursor *cursor, const char *expected)
{
    if (json_peek(cursor))
        error_set(cursor->reading->error, "invalid JSON: expected %s", expected);
    else
        error_set(cursor->reading->error, "the JSON ends too soon; the file is cut short");
    return json_fail_at(cursor, cursor->at);
}

static bool fail_size(const struct json_cursor *cursor)
{
    error_set(cursor->reading->error, "a JSON value is larger than the limit of %d MiB",
              MAX_JSON_VALUE_BYTES >> 20);
    return json_fail_at(cursor, cursor->at);
}

/* cJSON says where it stopped, but not why. */
static void explain_failure(const struct json_cursor *cursor, const char *stop)
{
    struct reading *reading = cursor->reading;
    const char *line_end = stop + strcspn(stop, "\n");
    if (reading->end - cursor->at > MAX_JSON_VALUE_BYTES &&
        line_end - cursor->at >= MAX_JSON_VALUE_BYTES - 1)
        error_set(reading->error, "invalid JSON, or a value larger than the limit of %d MiB",
                  MAX_JSON_VALUE_BYTES >> 20);
    else if (*stop == '[' || *stop == '{')
        error_set(reading->error, "invalid JSON, or nested deeper than the limit of %d levels",
                  CJSON_NESTING_LIMIT);
    else if (!line_end[strspn(line_end, " \t\r\n")])
        error_set(reading->error, "invalid JSON; the file may be cut short");
    else
        error_set(reading->error, "invalid JSON");
    json_fail_at(cursor, stop);
}

cJSON *json_read_value(struct json_cursor *cursor)
{
    /* Google Benchmark writes these for counters, although they are not JSON. */
    static const char *const words[] = {"NaN",      "-NaN",      "nan", "-nan",
                                        "Infinity", "-Infinity", "inf", "-inf"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (take(cursor, words[i]))
            return cJSON_CreateNull();
    size_t left = (size_t)(cursor->reading->end - cursor->at) + 1;
    const char *stop = cursor->at;
    cJSON *value = cJSON_ParseWithLengthOpts(
        cursor->at, left < MAX_JSON_VALUE_BYTES ? left : MAX_JSON_VALUE_BYTES, &stop, false);
    if (value)
        cursor->at = stop;
    else
        explain_failure(cursor, stop);
    return value;
}

bool json_read_array(struct json_cursor *cursor, json_visitor *visit_item, void *context)
{
    if (take(cursor, "null"))
        return true;
    if (!take(cursor, "["))
        return fail_syntax(cursor, "an array");
    if (take(cursor, "]"))
        return true;
    do {
        if (!visit_item(cursor, context))
            return false;
    } while (take(cursor, ","));
    return take(cursor, "]") || fail_syntax(cursor, "a comma or ]");
}

struct open_object {
    cJSON *kept;
    size_t kept_bytes;
    const struct json_streamed_member *streamed;
    void *context;
};

static bool read_member_value(struct json_cursor *cursor, struct open_object *object,
                              const char *key)
{
    if (!take(cursor, ":"))
        return fail_syntax(cursor, "a colon");
    for (const struct json_streamed_member *member = object->streamed; member->key; member++)
        if (!strcmp(member->key, key))
            return member->visit(cursor, object->context);
    const char *start = cursor->at;
    cJSON *value = json_read_value(cursor);
    if (!value)
        return false;
    cJSON_AddItemToObject(object->kept, key, value);
    object->kept_bytes += strlen(key) + (size_t)(cursor->at - start);
    return object->kept_bytes <= MAX_JSON_VALUE_BYTES || fail_size(cursor);
}

static bool read_members(struct json_cursor *cursor, struct open_object *object)
{
    if (!take(cursor, "{"))
        return fail_syntax(cursor, "an object");
    if (take(cursor, "}"))
        return true;
    do {
        if (json_peek(cursor) != '"')
            return fail_syntax(cursor, "a key in double quotes");
        cJSON *key = json_read_value(cursor);
        bool read = key && read_member_value(cursor, object, key->valuestring);
        cJSON_Delete(key);
        if (!read)
            return false;
    } while (take(cursor, ","));
    return take(cursor, "}") || fail_syntax(cursor, "a comma or }");
}

cJSON *json_read_object(struct json_cursor *cursor, const struct json_streamed_member *streamed,
                        void *context)
{
    struct open_object object = {cJSON_CreateObject(), 0, streamed, context};
    if (read_members(cursor, &object))
        return object.kept;
    cJSON_Delete(object.kept);
    return NULL;
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *json_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(object, key));
}

double json_number(const cJSON *object, const char *key)
{
    const cJSON *member = json_member(object, key);
    return cJSON_IsNumber(member) ? member->valuedouble : NAN;
}

const char *json_text_copy(struct arena *arena, const cJSON *object, const char *key)
{
    const char *text = json_text(object, key);
    return text ? arena_text(arena, text) : NULL;
}
