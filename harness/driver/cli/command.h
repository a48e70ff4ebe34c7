#ifndef HARNESS_DRIVER_CLI_COMMAND_H
#define HARNESS_DRIVER_CLI_COMMAND_H

#include "harness/protocol/request.h"

enum exit_status {
    STATUS_OK = 0,
    STATUS_FAILED_ROWS = 1,
    STATUS_UNABLE = 2,
    STATUS_CANNOT_BE_TESTED = 125, /* for git bisect run */
    STATUS_INTERRUPTED = 130,
};

/* One call of a command. `main` prints any error text and frees the arena. */
struct invocation {
    const struct command *command;
    int argc;    /* of the whole command line */
    char **argv; /* argv[1] is the command's name */
    struct arena *arena;
    struct error *error;
    /* A command may set this before options_parse, which calls it if there is no --config. It sees
     * the operands, and gives the path of a policy file to read, or NULL. */
    const char *(*default_policy)(const struct invocation *call);

    /* Set by options_parse. */
    char **operands;
    size_t operand_count;
    struct named_texts given; /* the options by their long names, in order */
    size_t given_by_policy;   /* how many of the first of those the policy file gave */
    const char *config;       /* the policy file that was read, or NULL */
    const char *origin;       /* "FILE:LINE" while one of its lines is read; otherwise NULL */
};

struct command {
    const char *name;
    const char *operands; /* for the usage line; "" where it takes none */
    const char *summary;  /* NULL keeps it out of the help */
    enum exit_status (*run)(struct invocation *call);
};

extern const struct command ab_command, bisect_command, cache_command, changed_command,
    history_command, calibrate_command, compare_command, compile_time_command, list_command,
    merge_command, nvbench_command, report_command, run_command, tune_command, worker_command;

#endif
