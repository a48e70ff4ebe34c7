/* Writers of a result. Those that take a stream leave write errors for its owner to find. */
#ifndef RESULTS_WRITE_H
#define RESULTS_WRITE_H

#include "results/result.h"

#include <stdio.h>

/* NVBench's JSON 1.0.0 with our own block, replaced atomically. `with_samples` adds the sample
 * files of --jsonbin beside it; those of an earlier run are removed either way. A row that is not
 * ROW_MEASURED is stored without its numbers. */
bool result_save_json(const struct result *result, const char *path, bool with_samples,
                      struct error *error);

/* The same JSON, without sample files. */
void result_write_json(const struct result *result, FILE *stream);

/* NVBench's --jsonlist-benches and --jsonlist-devices. Declared axes suffice; no rows are needed.
 */
void result_write_benchmark_list(const struct result *result, FILE *stream);
void result_write_device_list(const struct result *result, FILE *stream);

void result_write_csv(const struct result *result, FILE *stream);

/* The report that `run` prints: a table for each benchmark and device, with skipped rows, errors
 * and warnings under it. */
void result_write_markdown(const struct result *result, FILE *stream);

#endif
