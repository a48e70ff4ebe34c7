/* Readers of every supported file. The format is told from the content. */
#ifndef RESULTS_READ_H
#define RESULTS_READ_H

#include "results/result.h"

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_FILE_ROWS = 1000000,
    MAX_ROW_AXES = 64,
    MAX_ROW_SUMMARIES = 1024,
    MAX_DEVICES = 1024,
};

/* Our JSON and NVBench's (with any sample files), Google Benchmark's JSON, CSV, or pasted Ref/Cmp
 * tables. Every row's device is among the result's. Gives NULL with an error that names the file.
 */
struct result *result_load(struct arena *arena, const char *path, struct error *error);

/* A whole file, unpacked if it is gzip, with a NUL after it. The caller frees the text in any case.
 */
bool read_text_file(const char *path, char **text, size_t *length, struct error *error);

/* Reads a result from memory. `text[length]` must be NUL. With a NULL `path` no sample files are
 * read. */
struct result *result_parse(struct arena *arena, const char *path, const char *text, size_t length,
                            struct error *error);

#endif
