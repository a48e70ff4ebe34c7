#include "harness/driver/kind/black_box.h"

#include "harness/driver/process/libraries.h"
#include "harness/driver/process/tool.h"
#include "harness/protocol/clock.h"
#include "results/read.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_SECONDS 0.1
enum { QUOTED_BYTES = 1000 };

static const char *const *own_options(const struct program_start *start)
{
    return start->words ? start->words + 1 : NULL;
}

char *black_box_ask(struct arena *arena, const struct program_start *start, const char *option,
                    struct error *error)
{
    return tool_output(arena, words_join(arena, WORDS(start->path, option), own_options(start)),
                       error);
}

bool black_box_find_libraries(struct arena *arena, const struct program_start *start,
                              struct description *description, struct error *error)
{
    struct loaded_libraries libraries;
    if (!list_loaded_libraries(arena, start->path, &libraries, error))
        return false;
    for (size_t i = 0; i < libraries.count; i++)
        if (strchr(libraries.paths[i], '/'))
            *ARENA_APPEND(arena, description->libraries, description->library_count) =
                libraries.paths[i];
    return true;
}

/* These programs log a line for each row, so a log that grows shows that rows still end. */
static enum answer await(pid_t child, int log, struct timeouts timeouts, struct error *error)
{
    off_t size = 0;
    double hung_at = monotonic_seconds() + timeouts.silence;
    while (!child_ends_within(child, POLL_SECONDS)) {
        double now = monotonic_seconds();
        if (lseek(log, 0, SEEK_END) > size)
            hung_at = now + timeouts.silence;
        size = lseek(log, 0, SEEK_END);
        if (!interrupted() && now < fmin(hung_at, timeouts.deadline))
            continue;
        child_kill(child);
        child_wait(child);
        return answer_after_waiting("row ended", timeouts, now < timeouts.deadline, error);
    }
    int status = child_wait(child);
    if (WIFSIGNALED(status))
        error_set(error, "crashed: %s", strsignal(WTERMSIG(status)));
    else if (status)
        error_set(error, "the executable exited with status %d", WEXITSTATUS(status));
    return status ? CRASHED : ANSWERED;
}

/* Only the last line is quoted, since Google Benchmark describes the machine at every start. */
static void add_last_line(int file, struct error *error)
{
    char text[QUOTED_BYTES + 1] = {0};
    const off_t size = lseek(file, 0, SEEK_END);
    ssize_t length = pread(file, text, QUOTED_BYTES, size > QUOTED_BYTES ? size - QUOTED_BYTES : 0);
    while (length > 0 && text[length - 1] == '\n')
        text[--length] = '\0';
    const char *line = strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text;
    const struct error cause = *error;
    if (*line)
        error_set(error, "%s; it last printed: %s", cause.text, line);
}

static const char *const *command_for(struct arena *arena, const struct program_start *start,
                                      const char *const *options, const char *file)
{
    const char **filled = (const char **)words_join(arena, options, NULL);
    for (const char **word = filled; *word; word++) {
        const char *place = strstr(*word, RESULT_PLACEHOLDER);
        if (place) {
            *word = arena_format(arena, "%.*s%s", (int)(place - *word), *word, file);
            break;
        }
    }
    return words_join(arena, words_join(arena, WORDS(start->path), own_options(start)), filled);
}

enum answer black_box_run(const struct visit_batch *batch, const char *const *options,
                          struct timeouts timeouts, struct arena *arena,
                          const struct result **result, struct error *error)
{
    const char *temporary = getenv("TMPDIR");
    char *folder =
        arena_format(arena, "%s/warpmark.XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    if (!mkdtemp(folder)) {
        error_set(error, "cannot make %s: %s", folder, strerror(errno));
        return REFUSED;
    }
    const char *file = arena_format(arena, "%s/result.json", folder);
    int log = memfd_create("log", MFD_CLOEXEC);
    int errors = memfd_create("errors", MFD_CLOEXEC);
    /* Such a program takes the first GPU that it sees, or all of them. */
    const char *const variables[] = {
        batch->gpu_uuid ? arena_format(arena, "CUDA_VISIBLE_DEVICES=%s", batch->gpu_uuid) : NULL,
        NULL};
    const struct launch launch = {.file = batch->start->path,
                                  .words = command_for(arena, batch->start, options, file),
                                  .output = log,
                                  .errors = errors,
                                  .variables = variables};
    pid_t child = child_start(&launch, error);
    enum answer answer = child ? await(child, log, timeouts, error) : REFUSED;
    if (answer == CRASHED)
        add_last_line(errors, error);
    close(log);
    close(errors);
    *result = answer == ANSWERED ? result_load(arena, file, error) : NULL;
    remove_tree(folder);
    return answer == ANSWERED && !*result ? CRASHED : answer;
}

struct visit black_box_visit(struct arena *arena, const struct program_kind *kind,
                             const struct result_row *row)
{
    const struct timing *timing = row_timing(row);
    struct visit visit = {.arena = arena,
                          .state = row->state,
                          .reason = row->reason,
                          .check = CHECK_UNCHECKED,
                          .scratch_bytes = NAN,
                          .timer_step = NAN,
                          .timer_floor = NAN,
                          .no_device_time = arena_format(arena, "%s is not traced", kind->name)};
    if (row->state == ROW_MEASURED && !timing->samples && !(timing->mean > 0))
        visit_end(&visit, ROW_ERROR, "the executable wrote no time");
    if (visit.state != ROW_MEASURED)
        return visit;
    if (timing->samples)
        visit.times[TIMER_CALL] = (struct series){(float *)timing->samples, timing->count};
    else
        series_add(arena, &visit.times[TIMER_CALL], timing->mean);
    if (!isnan(row_value(row, METRIC(BATCH_TIME))))
        series_add(arena, &visit.times[TIMER_BATCH], row_value(row, METRIC(BATCH_TIME)));
    visit.elements = row_value(row, METRIC(ITEM_RATE)) * timing->mean;
    visit.bytes_moved = row_value(row, METRIC(BYTE_RATE)) * timing->mean;
    visit.walltime = row_value(row, METRIC(WALLTIME));
    return visit;
}
