/* The files that `run` and `ab` write, and the journal that stands in for them until the end. */
#ifndef HARNESS_DRIVER_CLI_OUTPUTS_H
#define HARNESS_DRIVER_CLI_OUTPUTS_H

#include "harness/driver/cli/measuring.h"

enum output_kind { OUTPUT_JSON, OUTPUT_JSONBIN, OUTPUT_CSV, OUTPUT_MARKDOWN, OUTPUT_KINDS };

/* Starts as {0}. */
struct outputs {
    const char *paths[OUTPUT_KINDS];
    bool resume;
};

extern const struct cli_option output_options[];

bool outputs_check(struct outputs *outputs, struct arena *arena, struct error *error);

/* Checks, and moves earlier files aside so that a command that fails, even by a mistake in its
 * options, cannot leave them to pass as its result. The first error stands. */
bool outputs_claim(struct outputs *outputs, struct arena *arena, struct error *error);
bool outputs_parse_and_claim(struct invocation *call, const struct option_group *groups,
                             struct outputs *outputs, enum exit_status *status);

/* Adds to an error where those files went. */
void outputs_mention_earlier(const struct outputs *outputs, struct arena *arena,
                             struct error *error);

/* Removes them, once the new files are complete. */
void outputs_drop_earlier(const struct outputs *outputs, struct arena *arena);

/* Opens the journal. */
bool outputs_begin(const struct outputs *outputs, const struct measuring *measuring,
                   struct error *error);

bool outputs_use_stdout(const struct outputs *outputs);
bool outputs_save_json(const struct outputs *outputs, const struct result *result,
                       struct error *error);

/* The JSON, and the result's own tables. */
bool outputs_save(const struct outputs *outputs, const struct result *result, struct error *error);

bool outputs_save_empty_tables(const struct outputs *outputs, struct error *error);

/* After a complete run, removes the journal and the earlier files. Otherwise keeps them, and
 * adds to the error how to go on. */
void outputs_end(const struct outputs *outputs, struct loop *loop, bool complete,
                 struct error *error);

#endif
