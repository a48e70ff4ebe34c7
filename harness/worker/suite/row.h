/* One row of a suite. Its function owns the data, and calls back here to have its call timed. */
#ifndef HARNESS_WORKER_SUITE_ROW_H
#define HARNESS_WORKER_SUITE_ROW_H

#include "harness/worker/serve.h"
#include "warpmark_suite.h"

void suite_visit_row(const wm_suite *suite, struct device *device, const struct request *request,
                     struct visit *visit);

#endif
