/* The shell commands that measure some rows again. */
#ifndef COMPARE_REPORT_RERUN_H
#define COMPARE_REPORT_RERUN_H

#include "compare/report/ranking.h"

enum { RERUN_MOST_BYTES = 6000 };

struct rerun {
    const char *purpose;  /* a sentence that introduces the commands */
    const char *commands; /* a line for each result file; NULL where there is nothing to run */
};

/* Takes as many of the first rows as fit. The candidate must have them all. `noun`
 * says what they are, as in "suspect row". */
struct rerun rerun_rows(struct arena *arena, const struct compare_options *options,
                        struct row_list rows, const char *noun);

/* Whether the recorded command has a -b or an -a. */
bool command_chose_rows(const struct result *result);

/* Nsight Compute on the kernel that explains the row; NULL where none does, or it is too long. */
const char *profile_command(struct arena *arena, const struct compared_row *row);

#endif
