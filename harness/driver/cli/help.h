/* A command's --help and --help-all. The man page and the shell's completion are made from the
 * second. */
#ifndef HARNESS_DRIVER_CLI_HELP_H
#define HARNESS_DRIVER_CLI_HELP_H

#include "harness/driver/cli/options.h"

enum { HELP_SHORT, HELP_ALL, HELP_KINDS };
extern const struct cli_option help_options[HELP_KINDS];

/* Unless `all` is set, a command with many options shows only its everyday ones. */
void print_help(const struct command *command, const struct option_group *groups, bool all);

#endif
