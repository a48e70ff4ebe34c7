#ifndef RESULTS_CSV_READ_H
#define RESULTS_CSV_READ_H

#include "results/reading.h"

bool holds_csv_header(const char *text);
bool read_csv(struct reading *reading, struct result *result);

#endif
