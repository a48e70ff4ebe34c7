#include "harness/driver/process/tool.h"

#include "harness/driver/process/child.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRESS_SECONDS 0.1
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

const char *const *text_lines(struct arena *arena, char *text)
{
    const char **lines = NULL;
    size_t count = 0;
    for (const char *line; (line = strsep(&text, "\n"));)
        if (*line)
            *ARENA_APPEND(arena, lines, count) = line;
    *ARENA_APPEND(arena, lines, count) = NULL;
    return lines;
}

static void show_last_line(int output, const struct tool_progress *shown)
{
    char tail[512] = "";
    const off_t size = lseek(output, 0, SEEK_END);
    const off_t start = size < (off_t)sizeof tail ? 0 : size - (off_t)sizeof tail + 1;
    const ssize_t length = pread(output, tail, (size_t)(size - start), start);
    if (length > 0 && tail[length - 1] == '\n')
        tail[length - 1] = '\0';
    const char *line = strrchr(tail, '\n');
    progress_show(shown->progress, NAN, "%s: %s", shown->label, line ? line + 1 : tail);
}

static bool run_tool(struct launch launch, const struct tool_progress *shown, struct error *error)
{
    launch.file = launch.words[0];
    if (launch.output < 0 || launch.errors < 0)
        return FAIL(error, "cannot start %s: %s", launch.file, strerror(errno));
    pid_t child = child_start(&launch, error);
    if (!child)
        return false;
    while (!child_ends_within(child, PROGRESS_SECONDS) && !interrupted())
        if (shown && progress_is_due(shown->progress))
            show_last_line(launch.output, shown);
    if (interrupted())
        child_kill(child);
    int status = child_wait(child);
    if (interrupted())
        return FAIL(error, "interrupted");
    if (WIFSIGNALED(status))
        return FAIL(error, "%s ended: %s", launch.file, strsignal(WTERMSIG(status)));
    return !WEXITSTATUS(status) ||
           FAIL(error, "%s failed with status %d", launch.file, WEXITSTATUS(status));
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

bool tool_run(struct arena *arena, const char *const *words, const struct tool_progress *shown,
              struct error *error)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    /* A memfd's position is not safe for the several processes that write to it at once. */
    fcntl(output, F_SETFL, O_APPEND);
    const struct launch launch = {.words = words, .output = output, .errors = output};
    bool succeeded = run_tool(launch, shown, error);
    progress_clear(shown->progress);
    const char *log = take_text(arena, output);
    if (!succeeded && !interrupted())
        fprintf(stderr, "%s\n", log);
    return succeeded;
}

char *tool_output(struct arena *arena, const char *const *words, struct error *error)
{
    return tool_output_with(arena, NULL, words, error);
}

char *tool_output_with(struct arena *arena, const char *const *variables, const char *const *words,
                       struct error *error)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    int errors = memfd_create("errors", MFD_CLOEXEC);
    const struct launch launch = {
        .words = words, .output = output, .errors = errors, .variables = variables};
    bool succeeded = run_tool(launch, NULL, error);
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

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool remove_tree(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}
