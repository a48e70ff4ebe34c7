#include "harness/driver/cli/help.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 32, MOST_EXAMPLES = 3 };

const struct cli_option help_options[] = {
    [HELP_SHORT] = {"help", 'h', NULL, "show the everyday options, and examples", NULL, 0},
    [HELP_ALL] = {"help-all", 0, NULL, "show every option", NULL, 0},
};

/* What a newcomer to one command sees first. */
struct introduction {
    const char *command;
    const char *const *options; /* ends with NULL; NULL itself shows them all */
    struct example {
        const char *purpose, *arguments;
    } examples[MOST_EXAMPLES];
};

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ROWS "benchmark", "axis", "devices"

static const struct introduction introductions[] = {
    {"list",
     OPTIONS(ROWS, "python", "names", "json"),
     {{"Show the axes of the sort benchmarks", "-b '*.sort.*'"}}},
    {"run",
     OPTIONS(ROWS, "python", "shard", "json", "csv", "md", "resume", "quiet", "min-samples",
             "timeout", "cache", "profile"),
     {{"Time everything in a build folder, and keep the result", "build --json run.json"},
      {"Time some rows of the scan benchmarks",
       "-b '*.scan.*' -a 'T=[I32,F64]' -a Elements=2^24"}}},
    {"compare",
     NULL,
     {{"Fail the rows that are more than 5% slower", "before.json after.json --fail-above 5"},
      {"Show a stored result of ab as a page", "ab.json --fail-above 5 --format html > ab.html"}}},
    {"ab",
     OPTIONS(ROWS, "configure", "dependency", "budget", "changed-only", "config", "fail-above",
             "accept", "allow-undecided", "pair", "metric", "format", "json", "resume", "quiet",
             "shard"),
     {{"Is the working tree more than 5% slower than where it branched off?", "--fail-above 5"},
      {"Compare two commits by their sort benchmarks", "v1.0 v1.1 -b '*.sort.*'"},
      {"Compare two build folders, and write a comment for a pull request",
       "build-old build-new --fail-above 5 --format summary > comment.md"}}},
    {"report", NULL, {{"Set the implementations in one result side by side", "run.json"}}},
    {"merge", NULL, {{"Join the shards that --shard wrote", "shard-*.json --json whole.json"}}},
    {"history",
     NULL,
     {{"Store a run under its commit", "add history.db run.json --commit HEAD"},
      {"Find where anything changed", "steps history.db"}}},
    {"bisect",
     OPTIONS(ROWS, "path", "configure", "dependency", "budget", "config", "fail-above", "metric",
             "format", "resume", "quiet"),
     {{"Find the commits since v1.0 that made the scans slower", "v1.0 HEAD -b '*.scan.*'"}}},
    {"changed", NULL, {{"Name the programs whose code differs between two commits", "main HEAD"}}},
    {"tune",
     OPTIONS(ROWS, "tables", "quiet"),
     {{"Tune one module, and write its table", "my_kernel.so --tables tuned"}}},
    {"calibrate",
     OPTIONS(ROWS, "runs", "slowdowns", "planted-runs", "keep", "quiet"),
     {{"See how often planted slowdowns of 1% and 3% are found",
       "-b NAME --slowdowns 1,3 --planted-runs 10"}}},
};

static struct introduction introduction_to(const struct command *command)
{
    for (size_t i = 0; i < COUNT_OF(introductions); i++)
        if (!strcmp(introductions[i].command, command->name))
            return introductions[i];
    return (struct introduction){0};
}

/* `names` is NULL for all. */
static bool is_shown(const struct cli_option *option, const char *const *names)
{
    const char *const *name = names;
    while (name && *name && strcmp(*name, option->name) != 0)
        name++;
    return option->set && option->help && (!names || *name);
}

static void print_option(const struct cli_option *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s %s", option->name, option->argument ? option->argument : "");
    printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 2, "", option->help);
}

/* A group without a title continues the one before it. A title is printed only once the group has
 * an option to show. */
static void print_options(const struct option_group *groups, const char *const *names)
{
    const char *title = NULL;
    for (; groups->options; groups++) {
        if (groups->title == for_other_commands)
            continue;
        title = groups->title ? groups->title : title;
        for (const struct cli_option *option = groups->options; option->name; option++) {
            if (!is_shown(option, names))
                continue;
            if (title)
                printf("\n%s:\n", title);
            title = NULL;
            print_option(option);
        }
    }
}

void print_help(const struct command *command, const struct option_group *groups, bool all)
{
    const struct introduction introduction = introduction_to(command);
    printf("Usage: warpmark %s [OPTION]...%s%s\n%s\n", command->name, *command->operands ? " " : "",
           command->operands, command->summary);
    for (size_t i = 0; i < MOST_EXAMPLES && introduction.examples[i].purpose; i++)
        printf("%s  # %s\n  warpmark %s %s\n", i ? "" : "\nExamples:\n",
               introduction.examples[i].purpose, command->name, introduction.examples[i].arguments);
    print_options(groups, all ? NULL : introduction.options);
    putchar('\n');
    print_option(&help_options[HELP_SHORT]);
    print_option(&help_options[HELP_ALL]);
}
