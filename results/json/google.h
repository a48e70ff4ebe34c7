/* Google Benchmark's JSON: the repetitions of a run become one row, timed by their real_time. */
#ifndef RESULTS_JSON_GOOGLE_H
#define RESULTS_JSON_GOOGLE_H

#include "results/json/cursor.h"
#include "results/text/name_set.h"

/* Starts as {0}. */
struct google_reader {
    struct name_set keys;
    struct google_case *cases;
    size_t case_count;
};

/* For an entry of "benchmarks". */
bool is_google_run(const cJSON *entry);
bool google_add_run(struct reading *reading, struct google_reader *google, const cJSON *run);

/* Adds the rows to the result, if there were any runs. */
bool google_finish(struct reading *reading, const struct google_reader *google, const cJSON *root,
                   struct result *result);

#endif
