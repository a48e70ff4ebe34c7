/* An executable built with NVBench itself, driven through its command line and its files. */
#include "harness/driver/kind/nvbench.h"

#include "harness/driver/kind/marks.h"
#include "harness/driver/process/tool.h"
#include "harness/protocol/clock.h"
#include "results/read.h"
#include "results/support/selection.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* What a short call and NVBench's work around it take together. */
#define SHORT_SAMPLE_SECONDS (2 * SHORT_CALL_SECONDS)
#define LOG_LOOK_SECONDS 0.1

struct command_line {
    struct arena *arena;
    const char **words;
    size_t count;
};

static void add(struct command_line *line, const char *const *words)
{
    for (; *words; words++)
        *ARENA_APPEND(line->arena, line->words, line->count) = *words;
}

static void add_axes(struct command_line *line, const struct benchmark_description *benchmark,
                     const struct request *request)
{
    for (size_t i = 0; i < request->axes.count; i++) {
        const struct named_text *axis = &request->axes.items[i];
        int64_t number = 0;
        bool pow2 = benchmark->axes[i].kind == WM_AXIS_POW2 && parse_integer(axis->text, &number) &&
                    number > 0 && !(number & (number - 1));
        add(line, WORDS("-a", pow2 ? arena_format(line->arena, "%s[pow2]=%d", axis->name,
                                                  __builtin_ctzll((uint64_t)number))
                                   : arena_format(line->arena, "%s=%s", axis->name, axis->text)));
    }
}

/* The time limit ends the sampling of a long call. */
static void add_sample_count(struct command_line *line, const struct description *description,
                             const struct request *request)
{
    const char *count = arena_format(line->arena, "%u", request->samples);
    double seconds = fmax(request->seconds, request->samples * SHORT_SAMPLE_SECONDS);
    add(line, WORDS("--min-samples", count, "--timeout", arena_format(line->arena, "%g", seconds)));
    if (description->counts_samples)
        add(line,
            WORDS("--stopping-criterion", "sample-count", "--target-samples", count, "--no-batch"));
    else
        add(line, WORDS("--min-time", "1e-9", "--max-noise", "1e9"));
}

static const char *const *command_for(const struct visit_batch *batch, struct arena *arena,
                                      const char *result)
{
    struct command_line line = {.arena = arena};
    add(&line, batch->start->words ? batch->start->words : WORDS(batch->start->path));
    add(&line, WORDS("-d", "0", "--jsonbin", result));
    for (size_t i = 0; i < batch->requests->options.count; i++) {
        const struct named_text *option = &batch->requests->options.items[i];
        if (strcmp(option->name, "no-device-time") != 0)
            add(&line, WORDS(arena_format(arena, "--%s", option->name), option->text));
    }
    for (const struct request *request = batch->requests; request < batch->requests + batch->count;
         request++) {
        add(&line, WORDS("-b", arena_format(arena, "%zu", request->benchmark)));
        add_axes(&line, &batch->description->benchmarks[request->benchmark], request);
        if (request->samples)
            add_sample_count(&line, batch->description, request);
    }
    *ARENA_APPEND(arena, line.words, line.count) = NULL;
    return line.words;
}

/* NVBench logs a line for each row, so a log that grows shows that rows still end. */
static enum answer await(pid_t child, int log, struct patience patience, struct error *error)
{
    off_t size = 0;
    double hung_at = monotonic_seconds() + patience.silence;
    while (!child_ends_within(child, LOG_LOOK_SECONDS)) {
        double now = monotonic_seconds();
        if (lseek(log, 0, SEEK_END) > size)
            hung_at = now + patience.silence;
        size = lseek(log, 0, SEEK_END);
        if (!interrupted() && now < fmin(hung_at, patience.deadline))
            continue;
        child_kill(child);
        child_wait(child);
        if (interrupted()) {
            error_set(error, "interrupted");
            return INTERRUPTED;
        }
        error_set(error, "hung: no row ended within %g s (see --hang-timeout)", patience.silence);
        return now < patience.deadline ? CRASHED : CUT_OFF;
    }
    int status = child_wait(child);
    if (WIFSIGNALED(status))
        error_set(error, "crashed: %s", strsignal(WTERMSIG(status)));
    else if (status)
        error_set(error, "the executable exited with status %d", WEXITSTATUS(status));
    return status ? CRASHED : ANSWERED;
}

static struct visit visit_of(struct arena *arena, const struct result_row *row)
{
    const struct timing *timing = row_timing(row);
    struct visit visit = {.arena = arena,
                          .state = row->state,
                          .reason = row->reason,
                          .check = CHECK_UNCHECKED,
                          .scratch_bytes = NAN,
                          .timer_step = NAN,
                          .timer_floor = NAN,
                          .no_device_time = "a stock NVBench executable is not traced"};
    if (row->state == ROW_MEASURED && !timing->samples)
        visit_end(&visit, ROW_ERROR, "the executable wrote no samples");
    if (visit.state != ROW_MEASURED)
        return visit;
    visit.times[TIMER_CALL] = (struct series){(float *)timing->samples, timing->count};
    if (!isnan(row_value(row, METRIC(BATCH_TIME))))
        series_add(arena, &visit.times[TIMER_BATCH], row_value(row, METRIC(BATCH_TIME)));
    visit.elements = row_value(row, METRIC(ITEM_RATE)) * timing->mean;
    visit.bytes_moved = row_value(row, METRIC(BYTE_RATE)) * timing->mean;
    visit.walltime = row_value(row, METRIC(WALLTIME));
    return visit;
}

static bool read_visits(const struct visit_batch *batch, const char *path, struct arena *arena,
                        struct visit *visits, struct error *error)
{
    const struct result *result = result_load(arena, path, error);
    bool whole = result && result->benchmark_count == batch->count;
    for (size_t i = 0; whole && i < batch->count; i++)
        if ((whole = result->benchmarks[i].row_count == 1))
            visits[i] = visit_of(arena, result->benchmarks[i].rows);
    return whole ||
           (result && FAIL(error, "the executable did not write the rows that it was asked for"));
}

static enum answer visit_many(const struct visit_batch *batch, struct patience patience,
                              struct arena *arena, struct visit *visits, struct error *error)
{
    const char *folder = tool_output(arena, WORDS("mktemp", "-d", "-t", "warpmark.XXXXXX"), error);
    if (!folder)
        return REFUSED;
    const char *result = arena_format(arena, "%s/result.json", folder);
    int log = memfd_create("log", MFD_CLOEXEC);
    /* NVBench touches every GPU that it sees. */
    char *const variables[] = {arena_format(arena, "CUDA_VISIBLE_DEVICES=%s", batch->gpu_uuid),
                               NULL};
    const struct launch launch = {.file = batch->start->path,
                                  .words = command_for(batch, arena, result),
                                  .output = log,
                                  .errors = STDERR_FILENO,
                                  .variables = variables};
    pid_t child = child_start(&launch, error);
    enum answer answer = child ? await(child, log, patience, error) : REFUSED;
    close(log);
    if (answer == ANSWERED && !read_visits(batch, result, arena, visits, error))
        answer = CRASHED;
    remove_tree(folder);
    return answer;
}

static bool recognises(const char *path, struct elf_file *elf)
{
    (void)path;
    return elf_is_executable(elf) &&
           (elf_needs(elf, "libnvbench.so*") || elf_holds_class(elf, "nvbench", "benchmark_base"));
}

const struct program_kind nvbench_kind = {.name = "a stock NVBench executable",
                                          .recognises = recognises,
                                          .list = nvbench_list,
                                          .visit_many = visit_many};
