/* What went into a cached build from outside the cache, so that it is reused only while all of that
 * is the same.
 *
 * The list is taken from the build itself: every file and tool that its commands name, every header
 * that was compiled or lies in a folder that is searched, every file that configuring read, and the
 * environment variables that any of them mentions. Files go by their content, since Ninja's times
 * miss an upgrade that keeps old dates and a link that is moved.
 *
 * Call inputs_are_unchanged before a build, and start afresh if they are not. Call inputs_record
 * after it, whether it succeeded or not. */
#ifndef HARNESS_DRIVER_PROJECT_INPUTS_H
#define HARNESS_DRIVER_PROJECT_INPUTS_H

#include "results/support/arena.h"

#include <stdint.h>

struct build_inputs {
    struct arena *arena;
    const char *record;  /* the file that lists them */
    const char *home;    /* what lies in here is the cache's own */
    const char *folder;  /* of the build */
    const char *project; /* Ninja tracks the files in here, even outside the cache */
    const char *const *options;
};

/* False where there is no record. */
bool inputs_are_unchanged(const struct build_inputs *inputs);

/* Adds what the programs, given as Ninja targets, are made from. */
bool inputs_record(const struct build_inputs *inputs, const char *const *programs,
                   struct error *error);

/* A hash of the programs' compilers, flags and outside headers. It does not depend on the path of
 * the build, or on which of several similar machines made it. */
uint64_t inputs_portable_hash(const struct build_inputs *inputs, const char *const *programs);

#endif
