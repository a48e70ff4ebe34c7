#include "harness/driver/kind/nvbench.h"

#include "harness/driver/kind/black_box.h"

#include <cjson/cJSON.h>
#include <string.h>

static const char *text_of(struct arena *arena, const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    if (cJSON_IsNumber(member))
        return arena_format(arena, "%.17g", member->valuedouble);
    return arena_text(arena, cJSON_IsString(member) ? member->valuestring : "");
}

static struct axis_description read_axis(struct arena *arena, const cJSON *json)
{
    const char *type = text_of(arena, json, "type");
    struct axis_description axis = {.name = text_of(arena, json, "name"), .kind = WM_AXIS_STRING};
    if (!strcmp(type, "type"))
        axis.kind = WM_AXIS_TYPE;
    else if (!strcmp(type, "float64"))
        axis.kind = WM_AXIS_FLOAT;
    else if (!strcmp(type, "int64"))
        axis.kind = strcmp(text_of(arena, json, "flags"), "pow2") ? WM_AXIS_INT : WM_AXIS_POW2;

    const cJSON *value = NULL;
    cJSON_ArrayForEach(value, cJSON_GetObjectItemCaseSensitive(json, "values"))
    {
        /* A float's input_string is rounded, and a large integer's value may be. */
        const char *text =
            text_of(arena, value, axis.kind == WM_AXIS_FLOAT ? "value" : "input_string");
        *ARENA_APPEND(arena, axis.values, axis.count) =
            axis.kind == WM_AXIS_POW2 ? arena_format(arena, "2^%s", text) : text;
        if (axis.kind == WM_AXIS_TYPE)
            *ARENA_APPEND(arena, axis.descriptions, axis.described) =
                text_of(arena, value, "description");
    }
    return axis;
}

bool nvbench_list(struct arena *arena, const struct program_start *start,
                  struct description *description, struct error *error)
{
    const char *listing = black_box_ask(arena, start, "--jsonlist-benches", error);
    if (!listing || !black_box_find_libraries(arena, start, description, error))
        return false;

    /* A custom main may print before it. */
    cJSON *root = cJSON_Parse(strchr(listing, '{'));
    const cJSON *benchmarks = cJSON_GetObjectItemCaseSensitive(root, "benchmarks");
    const cJSON *json = NULL;
    cJSON_ArrayForEach(json, benchmarks)
    {
        struct benchmark_description *benchmark =
            ARENA_APPEND(arena, description->benchmarks, description->benchmark_count);
        benchmark->name = text_of(arena, json, "name");
        const cJSON *axis = NULL;
        cJSON_ArrayForEach(axis, cJSON_GetObjectItemCaseSensitive(json, "axes")) *
            ARENA_APPEND(arena, benchmark->axes, benchmark->axis_count) = read_axis(arena, axis);
    }
    bool listed = root || FAIL(error, "--jsonlist-benches printed no JSON");
    cJSON_Delete(root);
    const char *help = listed ? black_box_ask(arena, start, "--help", error) : NULL;
    const struct nvbench_listing own = {.counts_samples = help && strstr(help, "sample-count")};
    description->listing = arena_copy(arena, &own, 1, sizeof own);
    return help;
}
