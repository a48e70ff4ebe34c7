#include "harness/driver/loop/journal.h"

#include "harness/driver/code/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/uio.h>
#include <unistd.h>

struct entry_head {
    uint64_t key, size, sum;
};

struct journal_entry {
    struct entry_head head;
    off_t at;
};

static uint64_t sum_of(uint64_t key, struct message message)
{
    return hash_bytes(hash_bytes(1, &key, sizeof key), message.bytes, message.size);
}

static int compare_keys(const void *left, const void *right)
{
    uint64_t one = ((const struct journal_entry *)left)->head.key;
    uint64_t other = ((const struct journal_entry *)right)->head.key;
    return (one > other) - (one < other);
}

static bool read_entry(int file, const struct journal_entry *entry, struct arena *arena,
                       struct message *message)
{
    *message = (struct message){arena_array(arena, entry->head.size, 1), entry->head.size};
    return pread(file, message->bytes, message->size, entry->at) == (ssize_t)message->size &&
           sum_of(entry->head.key, *message) == entry->head.sum;
}

/* Gives where the whole entries end. What follows them was cut short or damaged. */
static off_t recover(struct journal *journal, struct arena *arena, off_t whole)
{
    const off_t end = lseek(journal->file, 0, SEEK_END);
    for (bool sound = true; sound;) {
        struct arena scratch = {0};
        struct message message;
        struct journal_entry entry = {.at = whole + (off_t)sizeof entry.head};
        sound = pread(journal->file, &entry.head, sizeof entry.head, whole) == sizeof entry.head &&
                entry.head.size <= (uint64_t)(end - entry.at) &&
                read_entry(journal->file, &entry, &scratch, &message);
        arena_free(&scratch);
        if (sound) {
            *ARENA_APPEND(arena, journal->recovered, journal->recovered_count) = entry;
            whole = entry.at + (off_t)entry.head.size;
        }
    }
    if (journal->recovered_count)
        qsort(journal->recovered, journal->recovered_count, sizeof *journal->recovered,
              compare_keys);
    return whole;
}

static bool begin(struct journal *journal, struct arena *arena, const char *hash, bool resume,
                  struct error *error)
{
    const char *heading = arena_format(arena, "warpmark " WARPMARK_VERSION " journal %s\n", hash);
    const ssize_t length = (ssize_t)strlen(heading);
    char *found = ARENA_NEW(arena, char, (size_t)length + 1);
    if (flock(journal->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(error, "%s is in use: another run is writing the same output", journal->path);
    ssize_t present = resume ? pread(journal->file, found, (size_t)length, 0) : 0;
    if (present > 0 && memcmp(found, heading, (size_t)present) != 0)
        return FAIL(error,
                    "%s is from a run with other benchmarks, builds, options or GPUs, or by "
                    "another release; leave out --resume to start again",
                    journal->path);
    off_t kept = present == length ? recover(journal, arena, length) : 0;
    if (ftruncate(journal->file, kept) != 0 || (!kept && dprintf(journal->file, "%s", heading) < 0))
        return FAIL(error, "cannot write %s: %s", journal->path, strerror(errno));
    return true;
}

bool journal_open(struct journal *journal, struct arena *arena, const char *path, const char *hash,
                  bool resume, struct error *error)
{
    int file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    *journal = (struct journal){.path = path, .file = file};
    if (begin(journal, arena, hash, resume, error))
        return true;
    journal_close(journal, false);
    return false;
}

static const struct journal_entry *find(const struct journal *journal, uint64_t key)
{
    if (!journal->recovered_count)
        return NULL;
    return bsearch(&(struct journal_entry){.head.key = key}, journal->recovered,
                   journal->recovered_count, sizeof *journal->recovered, compare_keys);
}

bool journal_has(const struct journal *journal, uint64_t key)
{
    return find(journal, key);
}

bool journal_read(const struct journal *journal, uint64_t key, struct arena *arena,
                  struct message *message)
{
    const struct journal_entry *entry = find(journal, key);
    return entry && read_entry(journal->file, entry, arena, message);
}

bool journal_add(struct journal *journal, uint64_t key, struct message message, struct error *error)
{
    if (!journal->path)
        return true;
    struct entry_head head = {key, message.size, sum_of(key, message)};
    const struct iovec parts[] = {{&head, sizeof head}, {message.bytes, message.size}};
    ssize_t written = writev(journal->file, parts, COUNT_OF(parts));
    if (written == (ssize_t)(sizeof head + message.size))
        return true;
    /* A write that is cut short gives no reason, but the next one does. */
    if (written >= 0 && write(journal->file, "", 1) > 0)
        errno = EIO;
    return FAIL(error, "cannot write %s: %s", journal->path, strerror(errno));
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
