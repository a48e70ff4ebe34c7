/* The options and the last step of every command that judges.
 *
 * A command makes a struct judging with judging_new, and gives it to options_parse as the target of
 * judging_options. It may then add what it knows of the reference, by judging_follow or
 * judging_set_reference_policy. judging_resolve gives the final options, which `ab` needs before it
 * measures. judge_and_print compares the results, writes the report and gives the exit status. */
#ifndef HARNESS_DRIVER_CLI_JUDGING_H
#define HARNESS_DRIVER_CLI_JUDGING_H

#include "compare/comparison.h"
#include "harness/driver/cli/options.h"

struct judging;

/* The target of judging_options, with the defaults set. */
struct judging *judging_new(const struct invocation *call);
extern const struct cli_option judging_options[];

bool judging_has_pairs(const struct judging *judging);

/* Before judging_resolve: a stored result of `ab` is judged as `ab` judged it. The times that it
 * sampled for become the default metrics, and what judging_record stored applies again. */
void judging_follow(struct judging *judging, const struct result *stored);

/* Before judging_resolve: the text of the policy file as the reference's commit has it. An `accept`
 * line holds only for the change that adds it, so those that the reference has no longer apply. */
void judging_set_reference_policy(struct judging *judging, const char *text);

/* Stores what `compare` needs to judge the result as `ab` does: the pairs, and the reference's
 * `accept` lines. */
void judging_record(struct judging *judging, struct result *result);

/* After parsing: the options, with every metric that is to be judged. */
struct compare_options *judging_resolve(struct judging *judging);

bool judging_prints_markdown(const struct judging *judging);

/* For `ab`: files that get the comparison too (either may be NULL), and whether standard output
 * gets nothing. A file named "stdout" takes the place of the usual output. */
void judging_set_outputs(struct judging *judging, const char *markdown_path, const char *csv_path,
                         bool quiet);

/* Judges, prints to standard output and gives the exit status. `selection` may be NULL. */
enum exit_status judge_and_print(struct invocation *call, struct judging *judging,
                                 const struct selection *selection, const struct result_pair *files,
                                 size_t file_count);

/* Whether judge_and_print has written its report. The status may still be 2, for undecided rows. */
bool judging_has_reported(const struct judging *judging);

#endif
