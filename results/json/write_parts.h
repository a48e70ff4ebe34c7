/* The parts of the JSON writer. */
#ifndef RESULTS_JSON_WRITE_PARTS_H
#define RESULTS_JSON_WRITE_PARTS_H

#include "results/json/layout.h"
#include "results/json/samples.h"
#include "results/json/writer.h"

struct json_output {
    struct json_writer json;
    struct summary_fields summaries;
    struct sample_stage *samples; /* NULL to write none */
    size_t sampled_rows;
};

/* Unknown values, zero counts and false flags are left out. */
void put_fields(struct json_writer *json, const struct field *field, const void *object);

void put_benchmark_axes(struct json_writer *json, const struct result_benchmark *benchmark);
void put_state(struct json_output *document, const struct result_row *row);

#endif
