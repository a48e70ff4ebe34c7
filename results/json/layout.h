/* Where each field of the model stands in a JSON file. The reader and the writer share these
 * tables, so a new field takes one line. */
#ifndef RESULTS_JSON_LAYOUT_H
#define RESULTS_JSON_LAYOUT_H

#include "results/result.h"

/* Raised only by a change that an older reader would misread; new keys need none. */
enum { BLOCK_VERSION = 1 };

#define BLOCK_KEY "warpmark"
#define REFERENCE_KEY "warpmark_reference"
#define FIGURE_TAG_PREFIX "warpmark/figure/"
#define ERROR_PREFIX "Error: "

/* FIELD_WHOLE is any integer of 64 bits. */
enum field_kind { FIELD_TEXT, FIELD_REAL, FIELD_WHOLE, FIELD_UNSIGNED, FIELD_BOOL };

/* A list ends with {0}. */
struct field {
    const char *key;
    enum field_kind kind;
    size_t offset;
};

extern const struct field device_fields[], result_fields[], benchmark_fields[], row_fields[];

/* One of NVBench's summaries, held in a result_row. A list ends with {0}. */
struct summary_field {
    const char *gpu_tag;
    const char *cpu_only_tag; /* NULL where such rows lack it */
    const char *title;        /* NULL for a hidden one */
    const char *hint;
    enum field_kind kind;
    size_t offset;
};

extern const struct summary_field summary_fields[];

/* By enum axis_type, row_state and row_check; each ends with NULL. */
extern const char *const axis_type_names[], *const row_state_names[], *const row_check_names[];

#endif
