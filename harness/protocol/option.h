/* Tables of options and their values. Workers read them too, as a suite may set its own. */
#ifndef HARNESS_PROTOCOL_OPTION_H
#define HARNESS_PROTOCOL_OPTION_H

#include "results/support/error.h"

#include <stddef.h>

/* Stores `text` (NULL for a flag) in the field. The parser adds the option's name to an error. */
typedef bool option_setter(void *field, const char *text, struct error *error);

/* A table ends with {0}. */
struct cli_option {
    const char *name;
    char letter;
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;     /* NULL for an alias that the help leaves out */
    option_setter *set;   /* NULL refuses the option, with `help` as the alternative */
    size_t offset;        /* of the field within the group's target */
};

option_setter set_flag;    /* bool */
option_setter set_text;    /* const char * */
option_setter set_count;   /* uint64_t, at least 1 */
option_setter set_whole;   /* uint64_t, 0 allowed */
option_setter set_seconds; /* double, above 0 */
option_setter set_percent; /* double: "5" or "5%" becomes 0.05; never negative */

/* For setters of enumerations: the index of `text` in a NULL-terminated list. */
bool parse_choice(const char *text, const char *const *names, int *index, struct error *error);

#endif
