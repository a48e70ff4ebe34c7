/* Output files that appear whole or not at all. */
#ifndef RESULTS_SUPPORT_OUTPUT_H
#define RESULTS_SUPPORT_OUTPUT_H

#include "results/support/error.h"

#include <limits.h>
#include <stdio.h>

struct output {
    FILE *stream;
    const char *path;
    char target[PATH_MAX];
    char temporary[PATH_MAX + 32]; /* empty where the stream is written directly */
};

/* True for "stdout", "stderr", "-", and for pipes and devices, which cannot be replaced. */
bool output_is_stream(const char *path);
bool output_is_stdout(const char *path);

/* Creates the folders on the way. The path must outlive the output. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Puts the file in place if every write succeeded; otherwise leaves the old one. */
bool output_commit(struct output *output, struct error *error);
void output_discard(struct output *output);

/* Finds out before the work whether its output could be written. */
bool output_check(const char *path, struct error *error);

/* Like mkdir -p. */
bool make_folders(const char *path, struct error *error);

#endif
