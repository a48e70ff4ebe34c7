/* Files of runs: one result, or a whole history that another tool kept. */
#ifndef COMPARE_HISTORY_IMPORT_H
#define COMPARE_HISTORY_IMPORT_H

#include "compare/history/add.h"

struct new_runs {
    struct new_run *items; /* with the file's own commits and dates; either may be NULL */
    size_t count;
    bool is_history;
};

/* Whatever result_load reads, github-action-benchmark's data, or a CSV series. */
bool load_runs_of_file(struct arena *arena, const char *path, struct new_runs *runs,
                       struct error *error);

#endif
