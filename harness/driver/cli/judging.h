/* The options and the last step that `compare` and `ab` share. */
#ifndef HARNESS_DRIVER_CLI_JUDGING_H
#define HARNESS_DRIVER_CLI_JUDGING_H

#include "harness/driver/cli/options.h"
#include "results/result.h"

struct judging;

/* The target of judging_options, with the defaults set. */
struct judging *judging_new(struct arena *arena);

/* Every option of `compare` but -b and -a. */
extern const struct cli_option judging_options[];

/* The values of --pair, each REF_NAME=CMP_NAME. */
const char *const *judging_pairs(const struct judging *judging, size_t *count);

/* For `ab`: files that get the comparison too (either may be NULL), and whether standard output
 * gets nothing. A file named "stdout" takes the place of the usual output. */
void judging_set_outputs(struct judging *judging, const char *markdown_path, const char *csv_path,
                         bool quiet);

/* Judges, prints to standard output and gives the exit status. `selection` may be NULL. */
struct selection;
enum exit_status judge_and_print(struct invocation *call, const struct judging *judging,
                                 const struct selection *selection, const struct result *ref,
                                 const struct result *cmp);

/* The same for several pairs of results, with one summary. */
struct result_pair;
enum exit_status judge_files_and_print(struct invocation *call, const struct judging *judging,
                                       const struct selection *selection,
                                       const struct result_pair *files, size_t file_count);

#endif
