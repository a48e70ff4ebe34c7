/* NVBench's JSON 1.0.0, one state a line. What it has no place for goes under "warpmark" keys. */
#include "results/write.h"

#include "results/json/write_parts.h"
#include "results/support/output.h"

#include <errno.h>
#include <string.h>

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

static void put_benchmark(struct json_output *document, const struct result *result, size_t index)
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
    if (benchmark->axis_count)
        json_put_bool(json, DECLARED_KEY, true);
    json_close(json, '}');
    put_devices_used(json, result, benchmark);
    put_benchmark_axes(json, benchmark);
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
    if (result->note_count)
        json_put_texts(json, "notes", result->notes, result->note_count);
    if (result->pair_count)
        json_put_texts(json, "pairs", result->pairs, result->pair_count);
    if (result->merged_accept_count)
        json_put_texts(json, "merged_accepts", result->merged_accepts, result->merged_accept_count);
    json_open(json, "gpu_uuids", '[');
    for (size_t i = 0; i < result->device_count; i++)
        json_put_text(json, NULL, result->devices[i].uuid);
    json_close(json, ']');
    json_close(json, '}');
}

static void put_devices(struct json_writer *json, const struct result *result)
{
    json_open(json, "devices", '[');
    for (size_t i = 0; i < result->device_count; i++) {
        json_open(json, NULL, '{');
        json_put_integer(json, "id", result->devices[i].id);
        put_fields(json, device_fields, &result->devices[i]);
        if (!result->devices[i].ecc_state)
            json_put_bool(json, "ecc_state", false);
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* Leaves the object open. */
static void put_side(struct json_output *document, const char *key, const struct result *result)
{
    struct json_writer *json = &document->json;
    json_open(json, key, '{');
    put_meta(json, result);
    put_result_block(json, result);
    json_new_line(json);
    put_devices(json, result);
    json_open(json, "benchmarks", '[');
    for (size_t i = 0; i < result->benchmark_count; i++)
        put_benchmark(document, result, i);
    json_close(json, ']');
}

static void write_document(const struct result *result, struct sample_stage *samples, FILE *stream)
{
    struct arena scratch = {0};
    struct json_output document = {
        {.arena = &scratch, .stream = stream}, list_summary_fields(&scratch), samples, 0};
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

static void put_benchmark_list(struct json_writer *json, const struct result *result)
{
    json_open(json, "benchmarks", '[');
    for (size_t i = 0; i < result->benchmark_count; i++) {
        json_new_line(json);
        json_open(json, NULL, '{');
        json_put_text(json, "name", result->benchmarks[i].name);
        json_put_integer(json, "index", (int64_t)i);
        put_benchmark_axes(json, &result->benchmarks[i]);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_list(const struct result *result, FILE *stream,
                       void (*put)(struct json_writer *, const struct result *))
{
    struct arena scratch = {0};
    struct json_writer json = {.arena = &scratch, .stream = stream};
    json_open(&json, NULL, '{');
    put(&json, result);
    fputs("}\n", stream);
    arena_free(&scratch);
}

void result_write_benchmark_list(const struct result *result, FILE *stream)
{
    write_list(result, stream, put_benchmark_list);
}

void result_write_device_list(const struct result *result, FILE *stream)
{
    write_list(result, stream, put_devices);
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
