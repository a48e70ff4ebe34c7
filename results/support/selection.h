/* What -b and -a ask for, parsed once for every command that takes them. */
#ifndef RESULTS_SUPPORT_SELECTION_H
#define RESULTS_SUPPORT_SELECTION_H

#include "results/support/arena.h"

#include <stdint.h>

enum { MAX_RANGE_VALUES = 10000 };

/* One -a. Ranges are expanded, and exponents ("[pow2]" or "2^20") become whole numbers. */
struct axis_choice {
    const char *name;
    bool pow2; /* the values were written as exponents */
    const char **values;
    /* For an axis of text: what was typed for each value. A range's values share one pointer. */
    const char **typed;
    size_t value_count;
};

struct axis_choices {
    struct axis_choice *items;
    size_t count;
};

/* One -b, with the -a options that followed it. */
struct benchmark_choice {
    const char *pattern;
    struct axis_choices axes;
};

/* Starts as {.arena = ...}. No -b means every benchmark. */
struct selection {
    struct arena *arena;
    struct axis_choices common_axes; /* given before any -b */
    struct benchmark_choice *benchmarks;
    size_t benchmark_count;
};

void selection_add_benchmark(struct selection *selection, const char *pattern);

/* Takes NAME=VALUE, NAME=[A,B], NAME=[FIRST:LAST], NAME=[FIRST:LAST:STEP] and NAME[pow2]=... */
bool selection_add_axis(struct selection *selection, const char *text, struct error *error);

/* What --help-axes prints. */
extern const char axis_help[];

/* Fills in the values from what stands between the brackets, by choice->pow2. */
bool axis_choice_parse_list(struct arena *arena, struct axis_choice *choice, const char *list,
                            struct error *error);

/* The name itself, or a glob that matches it. */
bool whole_name_matches(const char *pattern, const char *name);

/* The same for the whole of EXECUTABLE/NAME, or the part before or after its first slash. */
bool benchmark_pattern_matches(const char *pattern, const char *name);

/* The length of an axis name without an annotation such as {ct} or {io}. */
size_t axis_name_length(const char *name);
bool axis_names_match(const char *one, const char *other);

/* The whole text as a number. parse_integer also takes 2^N; parse_real only finite values. */
bool parse_integer(const char *text, int64_t *value);
bool parse_real(const char *text, double *value);

#endif
