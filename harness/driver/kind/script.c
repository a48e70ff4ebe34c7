/* A Python script that uses `cuda.bench` or Triton's `perf_report`. Its worker is an interpreter
 * that runs harness/python/start.py, and from there on is like a suite's. */
#include "harness/driver/kind/script.h"

#include "harness/driver/kind/suite.h"
#include "harness/driver/process/locations.h"
#include "harness/driver/process/tool.h"
#include "results/read.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_PYTHON "python3"

/* Some scripts compile an extension as they are imported. */
#define LISTING_SECONDS 900.0

/* Workers are forked from a server that lives until we end: see harness/python/warpmark/forking.py.
 * There is one for each side's interpreter, and the one that was used last comes first. */
static struct server {
    char python[PATH_MAX];
    pid_t child;
    int socket;
} servers[2];

static bool has_suffix(const char *path)
{
    return !fnmatch("*.py", path, 0);
}

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_python_file(const char *path)
{
    char line[PATH_MAX];
    FILE *file = is_regular(path) ? fopen(path, "re") : NULL;
    bool is_python = file && (has_suffix(path) || (fgets(line, sizeof line, file) &&
                                                   !fnmatch("#!*python*", line, FNM_NOESCAPE)));
    if (file)
        fclose(file);
    return is_python;
}

static bool has_line(const char *text, const char *pattern)
{
    regex_t compiled;
    regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB);
    bool found = !regexec(&compiled, text, 0, NULL, 0);
    regfree(&compiled);
    return found;
}

/* Whether running the file makes this call. A helper module may wrap the call in a function, so an
 * indented call counts only if the file also has a main block, a loop or a `with` at its top level.
 */
static bool makes_call(struct arena *arena, const char *text, const char *function)
{
    const bool has_main = has_line(text, "^(if __name__|for .* in .*:|with .*:)");
    return has_line(text,
                    arena_format(arena, "^%s([[:alnum:]_.]+ = )?([][:alnum:]_.()[]+\\.)?%s\\(",
                                 has_main ? "[^#]*" : "", function));
}

static bool starts_benchmarks(const char *text)
{
    struct arena arena = {0};
    const bool starts =
        (strstr(text, "run_all_benchmarks") && makes_call(&arena, text, "run_all_benchmarks")) ||
        (strstr(text, "perf_report") && makes_call(&arena, text, "run"));
    arena_free(&arena);
    return starts;
}

static bool recognises(const char *path, struct elf_file *elf)
{
    char *text = NULL;
    size_t length = 0;
    struct error unreadable;
    bool is_script = !elf && has_suffix(path) && is_regular(path) &&
                     read_text_file(path, &text, &length, &unreadable) && starts_benchmarks(text);
    free(text);
    return is_script;
}

static bool start_server(struct server *server, const char *const *words, struct error *error)
{
    if (server->child) {
        close(server->socket);
        child_kill(server->child);
        child_wait(server->child);
    }
    *server = (struct server){0};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "cannot start %s: %s", words[0], strerror(errno));
    const struct launch launch = {.file = words[0],
                                  .words = words,
                                  .output = STDERR_FILENO,
                                  .errors = STDERR_FILENO,
                                  .inherited = &ends[1],
                                  .inherited_count = 1};
    *server = (struct server){.child = child_start(&launch, error), .socket = ends[0]};
    close(ends[1]);
    if (!server->child)
        close(ends[0]);
    else
        snprintf(server->python, sizeof server->python, "%s", words[0]);
    return server->child;
}

/* Brings the interpreter's server to the first place. */
static bool use_server(const char *const *words, struct error *error)
{
    if (!strcmp(servers[0].python, words[0]))
        return true;
    const struct server other = servers[0];
    servers[0] = servers[1];
    servers[1] = other;
    return !strcmp(servers[0].python, words[0]) || start_server(&servers[0], words, error);
}

static bool launch_worker(struct arena *arena, const struct program_start *start, bool only_listing,
                          struct launch *launch, struct error *error)
{
    /* A link is not resolved, since Python finds its virtual environment by the link's path. */
    const char *python = start->python ? start->python : DEFAULT_PYTHON;
    const char *const *words = words_join(arena, WORDS(python, python_start_path(arena)), NULL);
    if (!use_server(words, error))
        return false;
    launch->file = python;
    launch->words = words_join(arena, words_join(arena, words, WORDS(start->path)),
                               start->words ? start->words + 1 : NULL);
    launch->variables = suite_variables(
        arena, only_listing,
        start->python_path ? arena_format(arena, "WARPMARK_IMPORT_FOLDER=%s", start->python_path)
                           : NULL);
    const int inherited[] = {launch->inherited[0], servers[0].socket};
    launch->inherited = arena_copy(arena, inherited, COUNT_OF(inherited), sizeof *inherited);
    launch->inherited_count = COUNT_OF(inherited);
    return true;
}

const struct program_kind script_kind = {.name = "a Python script",
                                         .is_script = true,
                                         .listing_seconds = LISTING_SECONDS,
                                         .recognises = recognises,
                                         .launch = launch_worker};
