/* One of NVBench's states as a row. */
#ifndef RESULTS_JSON_READ_STATE_H
#define RESULTS_JSON_READ_STATE_H

#include "results/json/cursor.h"
#include "results/json/layout.h"
#include "results/text/name_set.h"

/* Starts as {.reading = ...}. */
struct state_reader {
    struct reading *reading;
    struct name_set tags;
    const struct summary_field **fields; /* by the tag's number */
    size_t field_count;
    bool has_process_times; /* as release 0.1.0 stored them */
};

bool read_state(struct state_reader *reader, const cJSON *state, struct result_row *row);

bool read_row_block(struct state_reader *reader, const cJSON *block, struct result_row *row);

/* NVBench writes most numbers as strings. A null gives NAN. */
bool read_number(const cJSON *value, double *number);

/* The first item of a member, or NULL; false if the member is something other than an array. */
bool read_list(const cJSON *object, const char *key, const cJSON **first, struct error *error);

/* Sets the fields that the JSON object has; it may be NULL. */
bool read_fields(struct reading *reading, const cJSON *object, const struct field *fields,
                 void *target);

/* The texts of an array, which may be NULL. */
const char **read_texts(struct arena *arena, const cJSON *array, size_t *count);

/* The index in a NULL-terminated list, or -1. `name` may be NULL. */
int find_name(const char *name, const char *const *names);

/* Sets the error for NVBench's layouts of 2021, and gives false. */
bool refuse_unversioned_layout(struct error *error);

#endif
