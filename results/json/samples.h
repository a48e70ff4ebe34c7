/* The sample files of --jsonbin: arrays of float32 in folders beside the JSON file. */
#ifndef RESULTS_JSON_SAMPLES_H
#define RESULTS_JSON_SAMPLES_H

#include "results/result.h"

enum sample_kind { SAMPLE_TIMES, SAMPLE_CLOCKS, SAMPLE_KINDS };

struct sample_format {
    const char *folder_suffix, *tag, *cpu_only_tag, *hint;
};

extern const struct sample_format sample_formats[SAMPLE_KINDS];

/* New sample files, which keep temporary names until all of a result is safely written.
 * Starts as {.arena = ..., .json_path = ..., .error = ...}. */
struct sample_stage {
    struct arena *arena;
    const char *json_path;
    struct error *error;
    bool failed;
    const char **paths;
    size_t path_count;
};

/* Gives the name to record in the JSON. A fault sets `failed` and the error. */
const char *sample_stage_add(struct sample_stage *stage, enum sample_kind kind, size_t number,
                             const float *values, size_t count);

/* Replaces an earlier run's files. Its JSON goes first, so that it never names new samples. */
bool sample_stage_commit(struct sample_stage *stage, const char *old_json);
void sample_stage_discard(struct sample_stage *stage);

/* Gives the row its samples if they are found and agree with its mean; absence is no fault.
 * `names` are as the JSON records them, or NULL. */
void samples_load(struct arena *arena, const char *json_path, const char *const names[SAMPLE_KINDS],
                  struct result_row *row);

#endif
