/* Visits, appended to a file as they end, so that a stopped run can be resumed by replaying them.
 * A line holds the release and the run's hash; each entry after it has a key and a sum. */
#ifndef HARNESS_DRIVER_LOOP_JOURNAL_H
#define HARNESS_DRIVER_LOOP_JOURNAL_H

#include "harness/protocol/wire.h"

#include <stdint.h>

/* Starts as {0}, which records nothing. */
struct journal {
    const char *path;
    int file;
    struct journal_entry *recovered; /* sorted by key */
    size_t recovered_count;
};

/* With `resume`, the entries of an earlier run of this hash are recovered. */
bool journal_open(struct journal *journal, struct arena *arena, const char *path, const char *hash,
                  bool resume, struct error *error);

bool journal_has(const struct journal *journal, uint64_t key);
bool journal_read(const struct journal *journal, uint64_t key, struct arena *arena,
                  struct message *message);
bool journal_add(struct journal *journal, uint64_t key, struct message message,
                 struct error *error);
void journal_close(struct journal *journal, bool remove);

#endif
