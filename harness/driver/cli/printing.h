/* Where a comparison is written, and in which format. */
#ifndef HARNESS_DRIVER_CLI_PRINTING_H
#define HARNESS_DRIVER_CLI_PRINTING_H

#include "compare/comparison.h"
#include "harness/protocol/option.h"

enum format { FORMAT_MARKDOWN, FORMAT_JSON, FORMAT_CSV, FORMAT_JUNIT, FORMAT_SUMMARY, FORMAT_HTML };

/* Starts as {0}. */
struct printing {
    int format; /* of standard output */
    bool no_colour, quiet;
    const char *markdown_path, *csv_path; /* either may be NULL */
};

option_setter set_comparison_format; /* int */

/* False if the format has no place for what the options ask for. */
bool printing_check(const struct printing *printing, const struct compare_options *options,
                    struct error *error);

/* False if a file cannot be written. */
bool print_comparison(const struct printing *printing, const struct comparison *comparison,
                      struct error *error);

#endif
