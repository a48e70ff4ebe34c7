#include "results/json/writer.h"

#include "results/text/escape.h"
#include "results/text/units.h"

#include <inttypes.h>
#include <math.h>

static FILE *begin_value(struct json_writer *json, const char *key)
{
    if (json->after_value)
        fputc(',', json->stream);
    if (json->wants_line)
        fputc('\n', json->stream);
    if (key)
        fprintf(json->stream, "\"%s\":", escape_json(json->arena, key));
    json->after_value = true;
    json->wants_line = false;
    return json->stream;
}

void json_open(struct json_writer *json, const char *key, char bracket)
{
    fputc(bracket, begin_value(json, key));
    json->after_value = false;
}

void json_close(struct json_writer *json, char bracket)
{
    fputc(bracket, json->stream);
    json->after_value = true;
}

void json_new_line(struct json_writer *json)
{
    json->wants_line = true;
}

void json_put_text(struct json_writer *json, const char *key, const char *text)
{
    if (text)
        fprintf(begin_value(json, key), "\"%s\"", escape_json(json->arena, text));
    else
        fputs("null", begin_value(json, key));
}

void json_put_real(struct json_writer *json, const char *key, double number)
{
    fputs(isfinite(number) ? format_exact(json->arena, number) : "null", begin_value(json, key));
}

void json_put_integer(struct json_writer *json, const char *key, int64_t number)
{
    fprintf(begin_value(json, key), "%" PRId64, number);
}

void json_put_bool(struct json_writer *json, const char *key, bool truth)
{
    fputs(truth ? "true" : "false", begin_value(json, key));
}

void json_put_texts(struct json_writer *json, const char *key, const char *const *texts,
                    size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_put_text(json, NULL, texts[i]);
    json_close(json, ']');
}
