#include "harness/driver/project/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUOTED_BYTES = 3000 };

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

const char *const *words_join(struct arena *arena, const char *const *words,
                              const char *const *more)
{
    size_t first = count_words(words);
    size_t count = first + count_words(more);
    const char **joined = ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        joined[i] = i < first ? words[i] : more[i - first];
    return joined;
}

static bool run_into(const char *const *words, int output, int errors, struct error *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    pid_t child = 0;
    int failure = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        return FAIL(error, "cannot start %s: %s", words[0], strerror(failure));

    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return FAIL(error, "cannot wait for %s: %s", words[0], strerror(errno));
    if (WIFSIGNALED(status))
        return FAIL(error, "%s ended: %s", words[0], strsignal(WTERMSIG(status)));
    return !WEXITSTATUS(status) ||
           FAIL(error, "%s failed with status %d", words[0], WEXITSTATUS(status));
}

bool process_run(const char *const *words, struct error *error)
{
    return run_into(words, STDERR_FILENO, STDERR_FILENO, error);
}

/* Closes the file. */
static char *take_text(struct arena *arena, int file)
{
    off_t size = lseek(file, 0, SEEK_END);
    char *text = ARENA_NEW(arena, char, size > 0 ? (size_t)size + 1 : 1);
    ssize_t length = size > 0 ? pread(file, text, (size_t)size, 0) : 0;
    if (length > 0 && text[length - 1] == '\n')
        text[length - 1] = '\0';
    close(file);
    return text;
}

char *process_output(struct arena *arena, const char *const *words, struct error *error)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    int errors = memfd_create("errors", MFD_CLOEXEC);
    bool succeeded = output >= 0 && errors >= 0
                         ? run_into(words, output, errors, error)
                         : FAIL(error, "cannot start %s: %s", words[0], strerror(errno));
    char *text = take_text(arena, output);
    const char *complaint = take_text(arena, errors);
    if (succeeded)
        return text;
    const char *quoted = *complaint ? complaint : text;
    struct error cause = *error;
    if (*quoted)
        error_set(error, "%s: %.*s", cause.text, QUOTED_BYTES, quoted);
    return NULL;
}
