/* The options and the last step of every command that judges. */
#ifndef HARNESS_DRIVER_CLI_JUDGING_H
#define HARNESS_DRIVER_CLI_JUDGING_H

#include "compare/comparison.h"
#include "harness/driver/cli/options.h"

struct judging;

/* The target of judging_options, with the defaults set. */
struct judging *judging_new(const struct invocation *call);
extern const struct cli_option judging_options[];

bool judging_has_pairs(const struct judging *judging);

/* Before settling: the times that a stored `ab` was judged by become the default metrics. */
void judging_follow(struct judging *judging, const struct result_pairing *stored);

/* After parsing: the options, with every metric that is to be judged. */
const struct compare_options *judging_settled(struct judging *judging);

/* The command has left out some rows, so a budget may cover none. */
void judging_narrow(struct judging *judging);

/* For `ab`: files that get the comparison too (either may be NULL), and whether standard output
 * gets nothing. A file named "stdout" takes the place of the usual output. */
void judging_set_outputs(struct judging *judging, const char *markdown_path, const char *csv_path,
                         bool quiet);

/* Judges, prints to standard output and gives the exit status. `selection` may be NULL. */
enum exit_status judge_and_print(struct invocation *call, struct judging *judging,
                                 const struct selection *selection, const struct result_pair *files,
                                 size_t file_count);

#endif
