/* An executable built with Google Benchmark. Each repetition of a case is one sample: the mean of
 * its real time, which is the manual time where the case sets that. */
#include "harness/driver/kind/google.h"

#include "harness/driver/kind/black_box.h"
#include "harness/driver/kind/marks.h"
#include "harness/driver/process/tool.h"

#include <string.h>

/* How long a repetition lasts. `ab` takes short ones, since it starts many processes. */
#define REPETITION_SECONDS 0.05
#define PAIRED_REPETITION_SECONDS 0.01

static bool has_values(const struct axis_value *axes, const struct request *request)
{
    for (size_t i = 0; i < request->axes.count; i++)
        if (strcmp(axes[i].text, request->axes.items[i].text) != 0)
            return false;
    return true;
}

/* NULL where -a has asked for arguments that the executable lacks. */
static const struct google_listed_case *case_for(const struct google_listing *listing,
                                                 const struct request *request)
{
    for (size_t i = 0; i < listing->count; i++)
        if (listing->cases[i].benchmark == request->benchmark &&
            has_values(listing->cases[i].row->axes, request))
            return &listing->cases[i];
    return NULL;
}

static const char *filter_for(struct arena *arena, const struct name_set *names)
{
    size_t size = sizeof "--benchmark_filter=^()$";
    for (size_t i = 0; i < names->count; i++)
        size += 2 * strlen(names->names[i]) + 1;
    char *filter = ARENA_NEW(arena, char, size);
    char *end = stpcpy(filter, "--benchmark_filter=^(");
    for (size_t i = 0; i < names->count; i++) {
        for (const char *letter = names->names[i]; *letter; letter++) {
            if (strchr(".[\\()*+?{|^$", *letter))
                *end++ = '\\';
            *end++ = *letter;
        }
        end = stpcpy(end, i + 1 < names->count ? "|" : ")$");
    }
    return filter;
}

/* One start has one count for all its rows, so they get the most that any of them asks for. */
static const char *const *options_for(const struct visit_batch *batch, struct arena *arena,
                                      const struct name_set *names)
{
    const struct google_listing *listing = batch->description->listing;
    struct sampling sampling = default_sampling;
    sampling_apply(&sampling, batch->requests->options);
    unsigned paired = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->requests[i].least_samples > paired)
            paired = batch->requests[i].least_samples;
    return words_join(
        arena,
        WORDS(arena_format(arena, "--benchmark_repetitions=%u",
                           paired ? paired : (unsigned)sampling_min_samples(&sampling)),
              arena_format(arena, "--benchmark_min_time=%g%s",
                           paired ? PAIRED_REPETITION_SECONDS : REPETITION_SECONDS,
                           listing->times_have_units ? "s" : ""),
              arena_format(arena, "--benchmark_out=%s", RESULT_PLACEHOLDER),
              "--benchmark_out_format=json", filter_for(arena, names)),
        NULL);
}

static bool have_one_key(const struct google_listed_case *listed, const char *name,
                         const struct result_row *row)
{
    bool same = !strcmp(listed->benchmark_name, name) && listed->row->axis_count == row->axis_count;
    for (size_t i = 0; same && i < row->axis_count; i++)
        same = !strcmp(listed->row->axes[i].name, row->axes[i].name) &&
               !strcmp(listed->row->axes[i].text, row->axes[i].text);
    return same;
}

/* Cases that differ only in a setting have one name and the same axes, and come in their order. */
static const struct result_row *row_of(const struct google_listing *listing,
                                       const struct google_listed_case *wanted,
                                       const struct name_set *names, const struct result *result)
{
    size_t earlier = 0;
    for (const struct google_listed_case *each = listing->cases; each < wanted; each++)
        earlier += name_set_find(names, each->name) != NAME_ABSENT &&
                   have_one_key(wanted, each->benchmark_name, each->row);
    const struct result_row *found = NULL;
    for (const struct result_benchmark *benchmark = result->benchmarks;
         benchmark < result->benchmarks + result->benchmark_count; benchmark++) {
        for (size_t r = 0; r < benchmark->row_count; r++) {
            if (!have_one_key(wanted, benchmark->name, &benchmark->rows[r]))
                continue;
            found = &benchmark->rows[r];
            if (!earlier--)
                return found;
        }
    }
    return found;
}

static void keep_counters(const struct result_row *row, struct visit *visit)
{
    static const char *const have_columns[] = {"cpu_time", "items_per_second", "bytes_per_second"};
    for (const struct measurement *each = row->measurements; each; each = each->next) {
        const struct metric *metric = each->metric;
        bool is_counter = !metric_is_known(metric);
        for (size_t i = 0; is_counter && i < COUNT_OF(have_columns); i++)
            is_counter = strcmp(metric->title, have_columns[i]) != 0;
        if (is_counter)
            *ARENA_APPEND(visit->arena, visit->figures, visit->figure_count) =
                (struct figure){.tag = metric->tag,
                                .name = metric->title,
                                .hint = metric->hint,
                                .value = each->value};
    }
}

static enum answer visit_many(const struct visit_batch *batch, struct timeouts timeouts,
                              struct arena *arena, struct visit *visits, struct error *error)
{
    const struct google_listing *listing = batch->description->listing;
    struct name_set names = {0};
    for (size_t i = 0; i < batch->count; i++) {
        const struct google_listed_case *listed = case_for(listing, &batch->requests[i]);
        visits[i] = (struct visit){.arena = arena};
        if (listed)
            name_set_add(arena, &names, listed->name);
        else
            visit_end(&visits[i], ROW_SKIPPED, "the executable has no case with these arguments");
    }
    const struct result *result = NULL;
    if (!names.count)
        return ANSWERED;
    const enum answer answer =
        black_box_run(batch, options_for(batch, arena, &names), timeouts, arena, &result, error);
    for (size_t i = 0; answer == ANSWERED && i < batch->count; i++) {
        const struct google_listed_case *listed = case_for(listing, &batch->requests[i]);
        const struct result_row *row = listed ? row_of(listing, listed, &names, result) : NULL;
        if (row) {
            visits[i] = black_box_visit(arena, &google_kind, row);
            keep_counters(row, &visits[i]);
        } else {
            visit_end(&visits[i], ROW_ERROR, "the executable did not write this row");
        }
    }
    return answer;
}

static bool recognises(const char *path, struct elf_file *elf)
{
    (void)path;
    return elf_is_executable(elf) &&
           (elf_needs(elf, "libbenchmark.so*") || elf_needs(elf, "libbenchmark_main.so*") ||
            elf_holds_class(elf, "benchmark", "ConsoleReporter"));
}

const struct program_kind google_kind = {.name = "a Google Benchmark executable",
                                         .recognises = recognises,
                                         .list = google_list,
                                         .visit_many = visit_many};
