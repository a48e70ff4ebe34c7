/* Finished jobs, appended to a file as they end, so that a stopped run can be resumed.
 * The first line holds the format's version and the run's fingerprint; each other line holds a
 * job's key and its outcome. */
#ifndef HARNESS_DRIVER_LOOP_JOURNAL_H
#define HARNESS_DRIVER_LOOP_JOURNAL_H

#include "results/support/arena.h"

#include <stdint.h>

struct journal_entry {
    uint64_t key;
    const char *outcome;
};

/* Starts as {0}, which records nothing. */
struct journal {
    const char *path;
    int file;
    struct journal_entry *recovered; /* sorted by key */
    size_t recovered_count;
};

/* With `resume`, the entries of an earlier run of this fingerprint are recovered. */
bool journal_open(struct journal *journal, struct arena *arena, const char *path,
                  const char *fingerprint, bool resume, struct error *error);

/* A recovered outcome, or NULL. */
const char *journal_find(const struct journal *journal, uint64_t key);
bool journal_add(struct journal *journal, uint64_t key, const char *outcome, struct error *error);
void journal_close(struct journal *journal, bool remove);

#endif
