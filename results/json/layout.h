/* Where each field of the model stands in a JSON file. The reader and the writer share these
 * tables, so a new field takes one line. */
#ifndef RESULTS_JSON_LAYOUT_H
#define RESULTS_JSON_LAYOUT_H

#include "results/result.h"

/* Raised only by a change that an older reader would misread; new keys need none. */
enum { BLOCK_VERSION = 1 };

#define BLOCK_KEY "warpmark"
#define REFERENCE_KEY "warpmark_reference"
#define SCRATCH_KEY "scratch_bytes"
#define DECLARED_KEY "declared_axes"
#define ERROR_PREFIX "Error: "

/* FIELD_WHOLE is any integer of 64 bits. A FIELD_AMOUNT is a double that is unknown at 0, and a
 * FIELD_NOISE one that may be infinite. */
enum field_kind {
    FIELD_TEXT,
    FIELD_REAL,
    FIELD_WHOLE,
    FIELD_UNSIGNED,
    FIELD_BOOL,
    FIELD_AMOUNT,
    FIELD_NOISE
};

/* A list ends with {0}. */
struct field {
    const char *key;
    enum field_kind kind;
    size_t offset;
};

extern const struct field device_fields[], result_fields[], benchmark_fields[], row_fields[];
extern const struct field timing_fields[], outcome_fields[], work_fields[];

/* The summary that holds one statistic of a known metric. */
struct summary_field {
    const char *gpu_tag;
    const char *cpu_only_tag; /* NULL where such rows lack it */
    const char *title;        /* NULL for a hidden one */
    const char *hint;
    enum metric_id metric;
    enum field_kind kind;
    size_t offset; /* in a timing */
};

struct summary_fields {
    struct summary_field *items;
    size_t count;
};

/* In the order written. */
struct summary_fields list_summary_fields(struct arena *arena);

/* By their enums; each ends with NULL. */
extern const char *const axis_type_names[], *const row_state_names[], *const row_check_names[];
extern const char *const trend_names[], *const work_kind_names[];

#endif
