/* An executable built with NVBench itself, driven through its command line and its files. */
#include "harness/driver/kind/nvbench.h"

#include "harness/driver/kind/black_box.h"
#include "harness/driver/kind/marks.h"
#include "harness/driver/process/tool.h"
#include "results/support/selection.h"

#include <math.h>
#include <string.h>

/* The time of a short call, together with NVBench's own work for the sample. */
#define SHORT_SAMPLE_SECONDS (2 * SHORT_CALL_SECONDS)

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

/* NVBench's -a cannot spell some values, such as a type in a namespace. Such an axis is left out of
 * the command line, so all its values are run, and the row is picked from the result. */
static bool can_be_named(const struct named_text *axis)
{
    const size_t length = strlen(axis->text);
    return length && !strpbrk(axis->text, ",:[]") && axis->text[0] != ' ' &&
           axis->text[length - 1] != ' ' && !strpbrk(axis->name, ":[=");
}

static void add_axes(struct command_line *line, const struct benchmark_description *benchmark,
                     const struct request *request)
{
    for (size_t i = 0; i < request->axes.count; i++) {
        const struct named_text *axis = &request->axes.items[i];
        if (!can_be_named(axis))
            continue;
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
    if (((const struct nvbench_listing *)description->listing)->counts_samples)
        add(line,
            WORDS("--stopping-criterion", "sample-count", "--target-samples", count, "--no-batch"));
    else
        add(line, WORDS("--min-time", "1e-9", "--max-noise", "1e9"));
}

/* Each -b makes a benchmark in the result, whose place for each request goes into `places`.
 * Requests that differ only in values that cannot be named share one. */
static const char *const *options_for(const struct visit_batch *batch, struct arena *arena,
                                      size_t *places)
{
    struct command_line line = {.arena = arena};
    add(&line, WORDS("-d", "0", "--jsonbin", RESULT_PLACEHOLDER));
    for (size_t i = 0; i < batch->requests->options.count; i++) {
        const struct named_text *option = &batch->requests->options.items[i];
        if (strcmp(option->name, "no-device-time") != 0)
            add(&line, WORDS(arena_format(arena, "--%s", option->name), option->text));
    }
    struct name_set choices = {0};
    for (size_t i = 0; i < batch->count; i++) {
        const struct request *request = &batch->requests[i];
        struct command_line own = {.arena = arena};
        add(&own, WORDS("-b", arena_format(arena, "%zu", request->benchmark)));
        add_axes(&own, &batch->description->benchmarks[request->benchmark], request);
        if (request->samples)
            add_sample_count(&own, batch->description, request);
        const char *choice = "";
        for (size_t w = 0; w < own.count; w++)
            choice = arena_format(arena, "%s\n%s", choice, own.words[w]);
        const size_t known = choices.count;
        places[i] = name_set_add(arena, &choices, choice);
        for (size_t w = 0; places[i] == known && w < own.count; w++)
            add(&line, WORDS(own.words[w]));
    }
    *ARENA_APPEND(arena, line.words, line.count) = NULL;
    return line.words;
}

static bool is_row_for(const struct result_row *row, const struct request *request)
{
    for (const struct named_text *asked = request->axes.items;
         asked < request->axes.items + request->axes.count; asked++) {
        bool found = can_be_named(asked);
        for (size_t i = 0; i < row->axis_count && !found; i++)
            found =
                !strcmp(row->axes[i].name, asked->name) && !strcmp(row->axes[i].text, asked->text);
        if (!found)
            return false;
    }
    return true;
}

static const struct result_row *row_for(const struct result *result, size_t place,
                                        const struct request *request)
{
    for (size_t r = 0; place < result->benchmark_count && r < result->benchmarks[place].row_count;
         r++)
        if (is_row_for(&result->benchmarks[place].rows[r], request))
            return &result->benchmarks[place].rows[r];
    return NULL;
}

static enum answer visit_many(const struct visit_batch *batch, struct timeouts timeouts,
                              struct arena *arena, struct visit *visits, struct error *error)
{
    size_t *places = ARENA_NEW(arena, size_t, batch->count);
    const struct result *result = NULL;
    const enum answer answer =
        black_box_run(batch, options_for(batch, arena, places), timeouts, arena, &result, error);
    for (size_t i = 0; answer == ANSWERED && i < batch->count; i++) {
        const struct result_row *row = row_for(result, places[i], &batch->requests[i]);
        if (!row) {
            error_set(error, "the executable did not write the rows that it was asked for");
            return CRASHED;
        }
        visits[i] = black_box_visit(arena, &nvbench_kind, row);
    }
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
