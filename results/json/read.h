#ifndef RESULTS_JSON_READ_H
#define RESULTS_JSON_READ_H

#include "results/reading.h"

/* Ours, NVBench's or Google Benchmark's. */
bool read_json(struct reading *reading, struct result *result);

#endif
