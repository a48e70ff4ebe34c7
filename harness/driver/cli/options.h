/* Reads a command's options from the command line and from a policy file.
 *
 * A command lists its option tables as groups, each with the struct that its options fill, and
 * calls options_parse once. That applies the policy file first and the command line after it, so
 * the command line wins. The same tables yield the help (help.h). */
#ifndef HARNESS_DRIVER_CLI_OPTIONS_H
#define HARNESS_DRIVER_CLI_OPTIONS_H

#include "harness/driver/cli/command.h"
#include "harness/protocol/option.h"
#include "results/text/name_set.h"

/* A list of groups ends with {0}. */
struct option_group {
    const char *title;
    const struct cli_option *options;
    void *target; /* NULL only notes the options in the call's `given` */
};

/* False where the command should return `*status` at once: after --help, or on an error. */
bool options_parse(struct invocation *call, const struct option_group *groups,
                   enum exit_status *status);

/* The values that a policy file's text gives to one option. Its other lines are not checked. */
struct name_set policy_values(struct arena *arena, const char *text,
                              const struct cli_option *option);

/* A title for options that only a --config file may hold: those meant for another command. They are
 * passed over. */
extern const char for_other_commands[];
/* --config, with no target. */
extern const struct cli_option config_options[];

/* -b and -a; the target is a struct selection. */
extern const struct cli_option selection_options[];

#endif
