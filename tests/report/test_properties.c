/* What must hold for the reports of any results. */
#include "compare/compare.h"
#include "compare/report/folded.h"
#include "compare/report/lineup/lineup.h"
#include "compare/report/outline.h"
#include "compare/report/report.h"
#include "tests/results/examples.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

enum { TRIALS = 300 };

static const char *captured(struct arena *arena, struct capture *capture)
{
    assert_int_equal(fclose(capture->stream), 0);
    const char *text = arena_text(arena, capture->text);
    free(capture->text);
    return text;
}

static const char *report(struct arena *arena, const struct comparison *comparison,
                          void (*write)(const struct comparison *, FILE *))
{
    struct capture capture;
    capture_begin(&capture);
    write(comparison, capture.stream);
    return captured(arena, &capture);
}

static void disturb(struct arena *arena, struct result *result, uint64_t seed)
{
    static const double factors[] = {1, 1, 0.5, 3, 1e-300, 1e300, 0, -1, INFINITY, NAN};
    static const float samples[] = {1, 1, 0, NAN, FLT_MAX, FLT_MIN};
    for (size_t i = 0; i < result->device_count; i++)
        result->devices[i].global_memory_bus_bandwidth = 1000;
    for (size_t i = 0; i < result->benchmark_count; i++) {
        for (size_t k = 0; k < result->benchmarks[i].row_count; k++) {
            struct result_row *row = &result->benchmarks[i].rows[k];
            struct measurement *time = row_find(row, row_time_metric(row));
            struct measurement *rate = row_find(row, METRIC(BYTE_RATE));
            if (!time || !rate)
                continue;
            struct timing *timing = time->timing;
            double *const fields[] = {&timing->mean, &timing->noise, &rate->value};
            for (size_t n = 0; n < COUNT_OF(fields); n++)
                *fields[n] *= factors[random_below(&seed, COUNT_OF(factors))];
            time->value = timing->mean;
            row_add_value(arena, row, METRIC(UTILIZATION), rate->value / 1000);
            timing->samples = samples;
            timing->count = random_below(&seed, COUNT_OF(samples) + 1);
        }
    }
}

/* Random names hold "<b>" and escape characters; only the page's own <b> ends in </b>. */
static void assert_sound_page(const char *page)
{
    static const char *const pairs[][2] = {{"<b>", "</b>"},    {"<svg", "</svg>"},
                                           {"<div", "</div>"}, {"<td", "</td>"},
                                           {"<tr", "</tr>"},   {"<section", "</section>"}};
    static const char *const faults[] = {"nan", "\033", ",inf", "inf,", "Minf", "\"inf"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        long open = 0;
        for (const char *at = strchr(page, '<'); at; at = strchr(at + 1, '<'))
            open += !strncmp(at, pairs[i][0], strlen(pairs[i][0])) +
                    (!i && !strncmp(at, "<b ", 3)) - !strncmp(at, pairs[i][1], strlen(pairs[i][1]));
        assert_int_equal(open, 0);
    }
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (strstr(page, faults[i]))
            fail_msg("%.200s", strstr(page, faults[i]) - 100);
}

static void any_comparison_gives_a_sound_summary_and_page(void **state)
{
    struct arena *arena = *state;
    size_t compared = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct result *ref = random_result(arena, seed, false);
        struct result *cmp = random_result(arena, seed, false);
        disturb(arena, ref, seed + 1);
        disturb(arena, cmp, seed + 2);
        const struct result_pair files = {.ref = ref, .cmp = cmp};
        const struct compare_options options = {
            .metrics = (const char *[]){known_metrics[seed % (METRIC_SCRATCH + 1)].name},
            .metric_count = 1,
            .pass_fail = seed % 2};
        const struct comparison *comparison =
            compare_results(arena, &files, 1, &options, &(struct error){0});
        if (!comparison)
            continue;
        compared++;
        const char *summary = report(arena, comparison, comparison_write_summary);
        assert_in_range(strlen(summary), 1, SUMMARY_MOST_BYTES);
        assert_int_equal(!strncmp(summary, "**FAIL", 6), comparison->counts[VERDICT_FAIL] > 0);
        const struct compared_row *lead = outline_comparison(arena, comparison).lead;
        assert_true(!lead || !comparison->counts[VERDICT_FAIL] || lead->verdict == VERDICT_FAIL);
        assert_null(strchr(summary, '\033'));
        assert_sound_page(report(arena, comparison, comparison_write_html));
        arena_free(arena);
    }
    assert_true(compared > TRIALS / 2);
}

/* Whatever a benchmark and its axes were called, the advised line pairs all its rows. */
static void the_advised_pair_finds_every_row(void **state)
{
    struct arena *arena = *state;
    size_t advised = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        const struct result_pair files = {.ref = random_result(arena, seed, true),
                                          .cmp = random_result(arena, seed, true)};
        struct result_benchmark *changed = files.cmp->benchmarks;
        if (seed % 3)
            changed->name = arena_format(arena, "%s=new@", changed->name);
        for (size_t k = 0; seed % 3 != 1 && k < changed->row_count; k++) {
            struct result_row *row = &changed->rows[k];
            struct axis_value *axes = ARENA_NEW(arena, struct axis_value, row->axis_count + 1);
            for (size_t n = 0; n < row->axis_count; n++)
                axes[n] = row->axes[n];
            axes[row->axis_count++] = (struct axis_value){"Added{io}", AXIS_INT, true, "1024"};
            row->axes = axes;
        }
        struct compare_options options = {0};
        struct error error;
        const struct comparison *before = compare_results(arena, &files, 1, &options, &error);
        if (!before || !before->policy_lines.count)
            continue;
        advised++;
        options.pairs =
            &(struct name_pair){.text = before->policy_lines.names[0] + strlen("pair ")};
        options.pair_count = 1;
        const struct comparison *after = compare_results(arena, &files, 1, &options, &error);
        assert_non_null(after);
        for (size_t i = 0; i < after->table_count; i++)
            for (size_t k = 0; k < after->tables[i].row_count; k++)
                assert_true(after->tables[i].rows[k].ref.row && after->tables[i].rows[k].cmp.row);
        arena_free(arena);
    }
    assert_true(advised > TRIALS / 4);
}

static size_t row_count(const struct result *result)
{
    size_t count = 0;
    for (size_t i = 0; i < result->benchmark_count; i++)
        count += result->benchmarks[i].row_count;
    return count;
}

static void a_lineup_loses_no_row(void **state)
{
    struct arena *arena = *state;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct result *disturbed = random_result(arena, seed, false);
        disturb(arena, disturbed, seed);
        const struct lineup_source sources[] = {
            {disturbed, "<b>", NULL}, {random_result(arena, seed + seed % 2, false), "b", NULL}};
        struct lineup lineup;
        assert_true(
            line_up(arena, sources, COUNT_OF(sources), NULL, NULL, &lineup, &(struct error){0}));
        size_t cells = 0;
        for (size_t i = 0; i < lineup.table_count; i++)
            for (size_t k = 0; k < lineup.tables[i].row_count; k++)
                for (size_t n = 0; n < lineup.tables[i].implementation_count; n++)
                    cells += lineup.tables[i].rows[k].cells[n].row != NULL;
        assert_int_equal(cells, row_count(disturbed) + row_count(sources[1].result));
        struct capture page;
        capture_begin(&page);
        lineup_write_html(&lineup, page.stream);
        assert_sound_page(captured(arena, &page));
        arena_free(arena);
    }
}

/* Every combination of three axes. A row is twice as slow with a chance of `quarters` in four. */
static struct result *grid(struct arena *arena, uint64_t seed, uint64_t quarters)
{
    static const struct axis_value values[3][4] = {{{"T{ct}", AXIS_TYPE, false, "I8"},
                                                    {"T{ct}", AXIS_TYPE, false, "pair<a,b>"},
                                                    {"T{ct}", AXIS_TYPE, false, "it's $HOME"},
                                                    {"T{ct}", AXIS_TYPE, false, "1:3"}},
                                                   {{"Elements", AXIS_INT, true, "1"},
                                                    {"Elements", AXIS_INT, true, "1024"},
                                                    {"Elements", AXIS_INT, true, "1000"},
                                                    {"Elements", AXIS_INT, true, "10"}},
                                                   {{"Ratio", AXIS_FLOAT, false, "0"},
                                                    {"Ratio", AXIS_FLOAT, false, "0.1"},
                                                    {"Ratio", AXIS_FLOAT, false, "-1"},
                                                    {"Ratio", AXIS_FLOAT, false, "1e-09"}}};
    struct result *result = ARENA_NEW(arena, struct result, 1);
    struct result_benchmark *benchmark = result_add_benchmark(arena, result, "a b");
    for (size_t i = 0; i < 64; i++) {
        struct result_row *row = result_add_row(arena, benchmark);
        const struct axis_value axes[] = {values[0][i / 16], values[1][i / 4 % 4],
                                          values[2][i % 4]};
        row->axes = arena_copy(arena, axes, COUNT_OF(axes), sizeof *axes);
        row->axis_count = COUNT_OF(axes);
        row_add_timing(
            arena, row, METRIC(CPU_TIME),
            (struct timing){.mean = 1 + (random_below(&seed, 4) < quarters), .noise = 0.01});
    }
    return result;
}

/* Also gives the number of rows that `run` would measure for it. */
static size_t parse_selection(struct selection *selection, const char *options)
{
    wordexp_t words;
    assert_int_equal(wordexp(options, &words, WRDE_NOCMD), 0);
    for (size_t i = 0; i < words.we_wordc; i += 2) {
        const char *value = arena_text(selection->arena, words.we_wordv[i + 1]);
        if (!strcmp(words.we_wordv[i], "-b"))
            selection_add_benchmark(selection, value);
        else
            assert_true(selection_add_axis(selection, value, &(struct error){0}));
    }
    wordfree(&words);
    size_t total = 0;
    for (size_t i = 0; i < selection->benchmark_count; i++) {
        size_t rows = 1;
        for (size_t k = 0; k < selection->benchmarks[i].axes.count; k++)
            rows *= selection->benchmarks[i].axes.items[k].value_count;
        total += rows;
    }
    return total;
}

static void a_rerun_selects_each_suspect_row_once(void **state)
{
    struct arena *arena = *state;
    for (uint64_t seed = 0; seed < TRIALS / 3; seed++) {
        const struct result_pair files = {.ref = grid(arena, 0, 0),
                                          .cmp = grid(arena, seed, 1 + seed % 4)};
        struct selection selection = {.arena = arena};
        const struct compare_options options = {.selection = &selection};
        const struct comparison *all =
            compare_results(arena, &files, 1, &options, &(struct error){0});
        assert_non_null(all);
        size_t measured =
            parse_selection(&selection, outline_comparison(arena, all).rerun.commands);
        const struct comparison *again =
            compare_results(arena, &files, 1, &options, &(struct error){0});
        assert_non_null(again);
        assert_int_equal(measured, all->counts[VERDICT_SLOW]);
        assert_int_equal(again->counts[VERDICT_SLOW], all->counts[VERDICT_SLOW]);
        assert_int_equal(again->counts[VERDICT_SAME], 0);
        arena_free(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(any_comparison_gives_a_sound_summary_and_page),
        ARENA_TEST(the_advised_pair_finds_every_row),
        ARENA_TEST(a_lineup_loses_no_row),
        ARENA_TEST(a_rerun_selects_each_suspect_row_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
