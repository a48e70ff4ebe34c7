#include "harness/worker/job.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEX_DIGITS_A_FLOAT = 8 };
static const char hex_digits[] = "0123456789abcdef";

/* One list of fields serves both directions, so that they cannot drift apart. */
struct codec {
    struct arena *arena;
    cJSON *object;
    bool reading;
    bool *damaged;
};

static void code_text(struct codec codec, const char *name, const char **text)
{
    if (!codec.reading) {
        cJSON_AddStringToObject(codec.object, name, *text);
        return;
    }
    const char *found = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(codec.object, name));
    *codec.damaged |= !found;
    *text = arena_text(codec.arena, found ? found : "");
}

static void code_characters(struct codec codec, const char *name, char *characters, size_t size)
{
    const char *text = characters;
    code_text(codec, name, &text);
    if (codec.reading)
        snprintf(characters, size, "%s", text);
}

/* As text, because cJSON's numbers lose bits and have no NaN. */
static void code_real(struct codec codec, const char *name, double *value)
{
    char text[32];
    snprintf(text, sizeof text, "%.17g", *value);
    code_characters(codec, name, text, sizeof text);
    *value = strtod(text, NULL);
}

static unsigned code_whole(struct codec codec, const char *name, unsigned value, unsigned most)
{
    double real = value;
    code_real(codec, name, &real);
    bool valid = real >= 0 && real <= most;
    *codec.damaged |= !valid;
    return valid ? (unsigned)real : 0;
}

static const char *series_to_hex(struct arena *arena, const struct series *series)
{
    char *text = arena_array(arena, series->count + 1, HEX_DIGITS_A_FLOAT);
    for (size_t i = 0; i < series->count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &series->values[i], sizeof bits);
        for (size_t digit = HEX_DIGITS_A_FLOAT; digit--; bits >>= 4)
            text[i * HEX_DIGITS_A_FLOAT + digit] = hex_digits[bits & 15];
    }
    return text;
}

static void code_series(struct codec codec, const char *name, struct series *series)
{
    const char *text = series_to_hex(codec.arena, series);
    code_text(codec, name, &text);
    if (!codec.reading)
        return;
    size_t length = strspn(text, hex_digits);
    *codec.damaged |= text[length] || length % HEX_DIGITS_A_FLOAT;
    for (size_t i = 0; i < length / HEX_DIGITS_A_FLOAT; i++) {
        char word[HEX_DIGITS_A_FLOAT + 1] = {0};
        memcpy(word, text + i * HEX_DIGITS_A_FLOAT, HEX_DIGITS_A_FLOAT);
        uint32_t bits = (uint32_t)strtoul(word, NULL, 16);
        memcpy(ARENA_APPEND(codec.arena, series->values, series->count), &bits, sizeof bits);
    }
}

static struct codec child(struct codec codec, const char *name)
{
    codec.object = codec.reading ? cJSON_GetObjectItemCaseSensitive(codec.object, name)
                                 : cJSON_AddObjectToObject(codec.object, name);
    return codec;
}

static void code_side(struct codec codec, struct side_outcome *side)
{
    code_series(codec, "times", &side->times);
    code_series(codec, "clocks", &side->clocks);
    code_series(codec, "cpu_times", &side->cpu_times);
    *codec.damaged |= side->clocks.count != side->times.count;
    code_real(codec, "paired_time", &side->paired_time);
    code_real(codec, "batch_time", &side->batch_time);
    code_real(codec, "batch_count", &side->batch_count);
    code_real(codec, "scratch_bytes", &side->scratch_bytes);
    side->warnings = code_whole(codec, "warnings", side->warnings, UINT_MAX);
    side->synchronizes = code_whole(codec, "synchronizes", side->synchronizes, 1);
    side->figure_count = code_whole(codec, "figures", (unsigned)side->figure_count, MAX_FIGURES);
    if (codec.reading)
        side->figures = ARENA_NEW(codec.arena, struct figure, side->figure_count);
    for (size_t i = 0; i < side->figure_count; i++) {
        struct codec figure = child(codec, arena_format(codec.arena, "figure%zu", i));
        code_text(figure, "name", &side->figures[i].name);
        code_real(figure, "value", &side->figures[i].value);
    }
}

static void code_outcome(struct codec codec, struct outcome *outcome)
{
    outcome->state = code_whole(codec, "state", outcome->state, ROW_ERROR);
    outcome->check = code_whole(codec, "check", outcome->check, CHECK_FAILED);
    code_characters(codec, "reason", outcome->reason, sizeof outcome->reason);
    code_characters(codec, "gpu_uuid", outcome->gpu_uuid, sizeof outcome->gpu_uuid);
    code_real(codec, "elements", &outcome->elements);
    code_real(codec, "bytes_moved", &outcome->bytes_moved);
    code_real(codec, "walltime", &outcome->walltime);
    code_real(codec, "throttled_samples", &outcome->throttled_samples);
    code_side(child(codec, "first"), &outcome->sides[0]);
    code_side(child(codec, "second"), &outcome->sides[1]);
}

const char *outcome_encode(struct arena *arena, const struct outcome *outcome)
{
    bool damaged = false;
    struct outcome copy = *outcome;
    struct codec codec = {arena, cJSON_CreateObject(), false, &damaged};
    code_outcome(codec, &copy);
    char *printed = cJSON_PrintUnformatted(codec.object);
    const char *text = arena_text(arena, printed ? printed : "");
    cJSON_free(printed);
    cJSON_Delete(codec.object);
    return text;
}

bool outcome_decode(struct arena *arena, const char *text, struct outcome *outcome)
{
    bool damaged = false;
    struct codec codec = {arena, cJSON_ParseWithOpts(text, NULL, true), true, &damaged};
    *outcome = (struct outcome){0};
    code_outcome(codec, outcome);
    cJSON_Delete(codec.object);
    return !damaged;
}
