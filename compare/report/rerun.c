#include "compare/report/rerun.h"

#include "compare/explain.h"
#include "compare/report/row_options.h"
#include "compare/report/words.h"
#include "results/text/escape.h"

#include <string.h>

/* This bounds the work of finding the -a options for the rows. */
enum { MOST_ROWS = 2000 };

/* A rerun leaves out the options that chose the rows, and those that would overwrite the result or
 * may name rows that are now left out. */
static const char *const choosing_options[] = {"-b", "--benchmark", "-a", "--axis", NULL};
static const char *const dropped_options[] = {
    "--shard",     "--balance-by",     "--json",   "--csv",  "--jsonbin",
    "--md",        "--markdown",       "--format", "--pair", "--fail-above",
    "--crossover", "--threshold-diff", NULL};
static const char *const dropped_flags[] = {"-q", "--quiet", "--resume"};

/* How many words the option that starts with this one takes, or 0 if it is none of those. */
static size_t words_of_option(const char *word, const char *const *options)
{
    /* Letters may share a dash, as in -qb NAME. */
    size_t quiet = strncmp(word, "-q", 2) ? 0 : 1;
    for (; *word == '-' && *options; options++) {
        const char *name = *options + 1;
        const char *typed = word + 1 + quiet;
        size_t length = strlen(name);
        if (!strncmp(typed, name, length) &&
            (length == 1 || !typed[length] || typed[length] == '='))
            return typed[length] ? 1 : 2;
    }
    return 0;
}

static size_t words_to_drop(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(dropped_flags); i++)
        if (!strcmp(word, dropped_flags[i]))
            return 1;
    return words_of_option(word, choosing_options) + words_of_option(word, dropped_options);
}

bool command_chose_rows(const struct result *result)
{
    for (size_t i = 1; i < result->argc; i++)
        if (words_of_option(result->argv[i], choosing_options))
            return true;
    return false;
}

static bool made_by(const struct result *result, const char *command)
{
    return result->argc > 1 && !strcmp(result->argv[1], command);
}

/* Only warpmark records a date with its command, and only `run` and `ab` take -b and -a. */
static bool records_command(const struct result *result)
{
    return made_by(result, "run") || made_by(result, "ab") || (result->argc && !result->date) ||
           (result->argc && result->benchmarks->executable &&
            !strcmp(basename(result->argv[0]), result->benchmarks->executable));
}

static const char *recorded_command(struct arena *arena, const struct result *result,
                                    const char *selection)
{
    /* A shell would take a first word like a=b/warpmark for an assignment. */
    const char *text = strchr(result->argv[0], '=') ? "command" : "";
    for (size_t i = 0; i < result->argc && strlen(text) <= RERUN_MOST_BYTES;) {
        const char *word = result->argv[i];
        size_t dropped = i && *selection ? words_to_drop(word) : 0;
        if (!strcmp(word, "--")) {
            text = joined(arena, text, " ", selection);
            selection = "";
        }
        if (!dropped)
            text = joined(arena, text, " ", escape_shell(arena, word));
        i += dropped ? dropped : 1;
    }
    return joined(arena, text, " ", selection);
}

static const char *name_for_option(struct arena *arena, const struct result *result,
                                   const struct result_benchmark *benchmark)
{
    return made_by(result, "run") || made_by(result, "ab") ? benchmark_full_name(arena, benchmark)
                                                           : benchmark->name;
}

/* Google Benchmark chooses by a regular expression, and a benchmark's rows all start with its name.
 */
static const char *google_filter(struct arena *arena, const struct group *rows)
{
    struct name_set names = {0};
    for (size_t i = 0; i < rows->count; i++)
        name_set_add(arena, &names,
                     ((const struct compared_row *)rows->members[i])->table->cmp->name);
    const char *choices = "";
    for (size_t i = 0; i < names.count && strlen(choices) <= RERUN_MOST_BYTES; i++) {
        char *quoted = ARENA_NEW(arena, char, 2 * strlen(names.names[i]) + 1);
        char *end = quoted;
        for (const char *letter = names.names[i]; *letter; *end++ = *letter++)
            if (strchr("\\^$.|?*+()[]{}", *letter))
                *end++ = '\\';
        choices = joined(arena, choices, "|", quoted);
    }
    return escape_shell(arena, arena_format(arena, "--benchmark_filter=^(%s)(/|$)", choices));
}

static const char *selection_of(struct arena *arena, const struct group *rows)
{
    struct groups benchmarks = {.arena = arena};
    for (size_t i = 0; i < rows->count; i++) {
        const struct compared_row *row = rows->members[i];
        const struct compared_table *table = row->table;
        const char *name = name_for_option(arena, table->files->cmp, table->cmp);
        /* Where one command ran both benchmarks of a pair, it must do so again. */
        const bool has_two_names =
            table->pair && row->ref.row && strcmp(table->pair->ref, table->pair->cmp) != 0;
        if (has_two_names && files_are_paired(table->files))
            groups_add(&benchmarks, table->pair->ref, row, 0);
        else if (has_two_names && table->files->ref == table->files->cmp)
            groups_add(&benchmarks, name_for_option(arena, table->files->ref, table->ref), row, 0);
        groups_add(&benchmarks, name, row, 0);
    }
    const char *text = "";
    for (size_t i = 0; i < benchmarks.count && strlen(text) <= RERUN_MOST_BYTES; i++) {
        const char *name =
            arena_format(arena, "-b %s", escape_shell(arena, benchmarks.items[i].key));
        struct option_sets sets = options_for_rows(arena, &benchmarks.items[i]);
        for (size_t k = 0; k < sets.count && strlen(text) <= RERUN_MOST_BYTES; k++)
            text = joined(arena, text, " ", joined(arena, name, " ", sets.items[k]));
    }
    return text;
}

/* Only those that judge some row, since `ab` refuses a budget that covers none. */
static const char *budgets_of(struct arena *arena, const struct compare_options *options,
                              const struct group *rows)
{
    bool *used = ARENA_NEW(arena, bool, options->budget_count);
    for (size_t i = 0; i < rows->count; i++) {
        const struct compared_row *row = rows->members[i];
        if (row->budget && !row->budget->origin && !row->budget->reason)
            used[row->budget - options->budgets] = true;
    }
    const char *text = "";
    for (size_t i = 0; i < options->budget_count; i++)
        if (used[i])
            text = arena_format(arena, "%s --fail-above %s", text,
                                escape_shell(arena, options->budgets[i].text));
    return text;
}

static const char *pairs_of(struct arena *arena, const struct group *rows)
{
    struct name_set pairs = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const struct compared_row *row = rows->members[i];
        if (row->table->pair)
            name_set_add(arena, &pairs, row->table->pair->text);
    }
    const char *text = "";
    for (size_t i = 0; i < pairs.count; i++)
        text = arena_format(arena, "%s --pair %s", text, escape_shell(arena, pairs.names[i]));
    return text;
}

static const char *command_for(struct arena *arena, const struct compare_options *options,
                               const struct group *rows)
{
    const struct compared_row *first = rows->members[0];
    const struct result *result = first->table->files->cmp;
    if (result->from_google)
        return google_filter(arena, rows);
    const char *selection = selection_of(arena, rows);
    if (made_by(result, "ab"))
        selection = arena_format(arena, "%s%s%s", selection, pairs_of(arena, rows),
                                 budgets_of(arena, options, rows));
    return records_command(result) ? recorded_command(arena, result, selection) : selection;
}

/* NULL where they would be too long. */
static const char *commands_for(struct arena *arena, const struct compare_options *options,
                                struct row_list rows)
{
    struct arena scratch = {0};
    struct groups files = {.arena = &scratch};
    for (size_t i = 0; i < rows.count; i++) {
        const char *file = rows.rows[i]->table->files->file;
        groups_add(&files, file ? file : "", rows.rows[i], 0);
    }
    const char *text = "";
    for (size_t i = 0; i < files.count && strlen(text) <= RERUN_MOST_BYTES; i++)
        text = joined(&scratch, text, "\n", command_for(&scratch, options, &files.items[i]));
    text = strlen(text) <= RERUN_MOST_BYTES ? arena_text(arena, text) : NULL;
    arena_free(&scratch);
    return text;
}

struct rerun rerun_rows(struct arena *arena, const struct compare_options *options,
                        struct row_list rows, const char *noun)
{
    size_t wanted = rows.count;
    struct rerun rerun = {0};
    for (rows.count = wanted < MOST_ROWS ? wanted : MOST_ROWS; rows.count; rows.count /= 2) {
        rerun.commands = commands_for(arena, options, rows);
        if (rerun.commands)
            break;
    }
    bool recorded = true;
    for (size_t i = 0; i < rows.count; i++)
        recorded = recorded && records_command(rows.rows[i]->table->files->cmp);
    const char *which = arena_format(
        arena, "%sthe %s",
        rows.count < wanted ? arena_format(arena, "the worst %zu of ", rows.count) : "",
        counted(arena, wanted, noun));
    rerun.purpose = recorded ? arena_format(arena, "Measure %s again:", which)
                             : arena_format(arena,
                                            "No command is recorded. To measure %s again, give "
                                            "%s these options:",
                                            which,
                                            wanted && rows.rows[0]->table->files->cmp->from_google
                                                ? "the Google Benchmark program"
                                                : "warpmark run or the NVBench program");
    return rerun;
}

const char *profile_command(struct arena *arena, const struct compared_row *row)
{
    const struct result_benchmark *benchmark = row->table->cmp;
    if (!row->why->kernel || !benchmark->build.path)
        return NULL;
    const struct group alone = {.members = (const void *[]){row}, .count = 1};
    const char *command = arena_format(
        arena,
        "ncu --set full --target-processes all -c 1 -k %s warpmark run --profile -b %s %s -- %s",
        escape_shell(arena, row->why->kernel),
        escape_shell(arena, benchmark_full_name(arena, benchmark)),
        options_for_rows(arena, &alone).items[0], escape_shell(arena, benchmark->build.path));
    return strlen(command) <= RERUN_MOST_BYTES ? command : NULL;
}
