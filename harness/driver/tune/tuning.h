/* One run of `warpmark tune`: its benchmarks, and the cells into which their rows fall. */
#ifndef HARNESS_DRIVER_TUNE_TUNING_H
#define HARNESS_DRIVER_TUNE_TUNING_H

#include "harness/driver/ab/study.h"
#include "harness/driver/tune/acceptance.h"
#include "harness/driver/tune/search.h"
#include "harness/driver/tune/table.h"

/* The rows of one type and size, which share a setting. */
struct cell {
    struct coverage coverage;
    uint64_t elements;
    const struct plan_row **rows;
    size_t row_count;
    struct setting current;

    bool *skipped;  /* for each row */
    bool unchecked; /* the problem has no check, so a wrong setting would pass */
    struct search_result found;
    const char *first_fault; /* a wrong setting and its cause, or NULL */

    struct acceptance acceptance;
    const char *refusal; /* why, for ACCEPTANCE_REFUSED */
};

struct tuned_benchmark {
    const struct plan_benchmark *benchmark;
    struct space space;
    struct tuned_table table;
    const char *path; /* of the table */
    struct cell *cells;
    size_t cell_count;
};

struct tuning {
    struct loop *loop;
    struct ab_settings settings;
    struct tuned_benchmark *benchmarks;
    size_t count;
};

/* Call it between selecting and expanding a plan. It keeps the benchmarks that have tuning axes,
 * takes those axes out of their rows, and reads their tables in the folder. */
bool tuning_prepare(struct tuning *tuning, struct plan *plan, const char *folder,
                    struct error *error);

/* Call it after expanding the plan. */
void tuning_add_cells(struct tuning *tuning, const struct plan *plan);

/* The row with the setting's values as further axes. */
struct plan_row row_with_setting(struct arena *arena, const struct plan_row *row,
                                 const struct space *space, const struct setting *setting);

/* Both fail as loop_run does. */
bool tuning_search(struct tuning *tuning, struct error *error);
bool tuning_confirm(struct tuning *tuning, struct error *error);

void tuning_print(const struct tuning *tuning, FILE *stream);

#endif
