#include "harness/driver/loop/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FIRST_WORDS "warpmark journal 1"

static int compare_keys(const void *left, const void *right)
{
    uint64_t one = ((const struct journal_entry *)left)->key;
    uint64_t other = ((const struct journal_entry *)right)->key;
    return (one > other) - (one < other);
}

/* Gives the length of the whole lines, or -1. A last line without its end was cut short. */
static off_t recover(struct journal *journal, struct arena *arena, const char *heading,
                     struct error *error)
{
    FILE *stream = fopen(journal->path, "re");
    if (!stream) {
        error_set(error, "cannot read %s: %s", journal->path, strerror(errno));
        return -1;
    }
    char *line = NULL;
    size_t capacity = 0;
    off_t whole = 0;
    for (ssize_t length = getline(&line, &capacity, stream); length > 0 && line[length - 1] == '\n';
         length = getline(&line, &capacity, stream)) {
        if (!whole && strcmp(line, heading) != 0) {
            error_set(error,
                      "%s is from a run with other benchmarks, builds, options or GPUs; "
                      "leave out --resume to start again",
                      journal->path);
            whole = -1;
            break;
        }
        char *outcome = NULL;
        uint64_t key = strtoull(line, &outcome, 10);
        if (whole)
            *ARENA_APPEND(arena, journal->recovered, journal->recovered_count) =
                (struct journal_entry){key, arena_text(arena, outcome)};
        whole += length;
    }
    free(line);
    fclose(stream);
    if (journal->recovered_count)
        qsort(journal->recovered, journal->recovered_count, sizeof *journal->recovered,
              compare_keys);
    return whole;
}

static bool begin(struct journal *journal, struct arena *arena, const char *fingerprint,
                  bool resume, struct error *error)
{
    const char *heading = arena_format(arena, FIRST_WORDS " %s\n", fingerprint);
    if (flock(journal->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(error, "%s is in use: another run is writing the same output", journal->path);
    off_t kept = resume ? recover(journal, arena, heading, error) : 0;
    if (kept < 0)
        return false;
    if (ftruncate(journal->file, kept) != 0 || (!kept && dprintf(journal->file, "%s", heading) < 0))
        return FAIL(error, "cannot write %s: %s", journal->path, strerror(errno));
    return true;
}

bool journal_open(struct journal *journal, struct arena *arena, const char *path,
                  const char *fingerprint, bool resume, struct error *error)
{
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    *journal = (struct journal){.path = path, .file = file};
    if (begin(journal, arena, fingerprint, resume, error))
        return true;
    journal_close(journal, false);
    return false;
}

const char *journal_find(const struct journal *journal, uint64_t key)
{
    if (!journal->recovered_count)
        return NULL;
    const struct journal_entry *entry =
        bsearch(&(struct journal_entry){.key = key}, journal->recovered, journal->recovered_count,
                sizeof *entry, compare_keys);
    return entry ? entry->outcome : NULL;
}

bool journal_add(struct journal *journal, uint64_t key, const char *outcome, struct error *error)
{
    return !journal->path || dprintf(journal->file, "%" PRIu64 " %s\n", key, outcome) >= 0 ||
           FAIL(error, "cannot write %s: %s", journal->path, strerror(errno));
}

void journal_close(struct journal *journal, bool remove)
{
    if (!journal->path)
        return;
    if (remove)
        unlink(journal->path);
    close(journal->file);
    *journal = (struct journal){0};
}
