/* Files of runs: one result, or a whole history that another tool kept. */
#ifndef COMPARE_HISTORY_IMPORT_H
#define COMPARE_HISTORY_IMPORT_H

#include "compare/history/add.h"

struct new_runs {
    struct new_run *items; /* with what the file says of their commits */
    size_t count;
    /* The rest is for a history. */
    bool is_history;
    const char *url;         /* of the repository, or NULL */
    struct name_set remarks; /* the titles of the columns that hold text */
    size_t gap_count;        /* values that are no numbers */
    const char *first_gap;   /* where the first of them is */
};

/* Whatever result_load reads, github-action-benchmark's data, or a CSV series. */
bool load_runs_of_file(struct arena *arena, const char *path, struct new_runs *runs,
                       struct error *error);

#endif
