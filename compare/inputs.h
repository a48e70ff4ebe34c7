/* What the operands of `compare` stand for. */
#ifndef COMPARE_INPUTS_H
#define COMPARE_INPUTS_H

#include "compare/comparison.h"

struct inputs {
    struct result_pair *files;
    size_t count;
};

struct listed_files {
    struct name_set names; /* within the folder */
    const char **paths;
    size_t count;
};

/* A folder's results, or the one file. */
bool list_results(struct arena *arena, const char *path, struct listed_files *files,
                  struct error *error);

/* One file that holds both sides, or whose benchmarks are paired by name. */
bool inputs_from_one(struct arena *arena, const char *path, bool has_pairs, struct inputs *inputs,
                     struct error *error);

/* Two files, or two folders whose .json and .csv files pair by their paths within. */
bool inputs_from_two(struct arena *arena, const char *ref_path, const char *cmp_path,
                     struct inputs *inputs, struct error *error);

#endif
