#include "harness/driver/cli/options.h"

#include "harness/driver/cli/help.h"
#include "results/reading.h"
#include "results/support/selection.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long returns this plus the index for long options, clear of every letter. */
enum { FIRST_LONG_CODE = 256 };
enum { BENCHMARK_OPTION, AXIS_OPTION };

struct bound_option {
    const struct cli_option *option;
    void *field;
};

const char for_other_commands[] = "";

const struct cli_option config_options[] = {
    {"config", 0, "FILE", "a policy file: options, one a line, read before the others", set_text,
     0},
    {0},
};

struct parser {
    struct bound_option *bound;
    size_t count;
    struct option *long_options;
    char *letters;
    bool has_benchmark, wants_help; /* on the command line */
};

static struct parser make_parser(struct arena *arena, const struct option_group *groups)
{
    struct parser parser = {0};
    ARENA_APPEND(arena, parser.bound, parser.count)->option = &help_options[HELP_SHORT];
    ARENA_APPEND(arena, parser.bound, parser.count)->option = &help_options[HELP_ALL];
    for (; groups->options; groups++)
        for (const struct cli_option *option = groups->options;
             groups->title != for_other_commands && option->name; option++)
            *ARENA_APPEND(arena, parser.bound, parser.count) = (struct bound_option){
                option, groups->target ? (char *)groups->target + option->offset : NULL};

    parser.long_options = ARENA_NEW(arena, struct option, parser.count + 1);
    char *letter = parser.letters = ARENA_NEW(arena, char, 2 * parser.count + 3);
    /* Operands come back in place, and a missing value is told from an unknown option. */
    letter = stpcpy(letter, "-:");
    for (size_t i = 0; i < parser.count; i++) {
        const struct cli_option *option = parser.bound[i].option;
        parser.long_options[i] =
            (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                            FIRST_LONG_CODE + (int)i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->argument)
            *letter++ = ':';
    }
    return parser;
}

/* Abbreviations are refused: a later release's new option would make them ambiguous. */
static const struct bound_option *find_option(const struct parser *parser, int code,
                                              const char *word)
{
    if (code >= FIRST_LONG_CODE) {
        const struct bound_option *bound = &parser->bound[code - FIRST_LONG_CODE];
        return strcspn(word + 2, "=") == strlen(bound->option->name) ? bound : NULL;
    }
    for (size_t i = 0; i < parser->count; i++)
        if (parser->bound[i].option->letter == code)
            return &parser->bound[i];
    return NULL;
}

static bool apply(struct invocation *call, const struct bound_option *bound, const char *text,
                  struct error *error)
{
    const struct cli_option *option = bound->option;
    if (!option->set)
        return FAIL(error, "--%s is not supported: %s", option->name, option->help);
    *ARENA_APPEND(call->arena, call->given.items, call->given.count) =
        (struct named_text){option->name, text};
    return !bound->field || option->set(bound->field, text, error) ||
           FAIL_WITHIN(error, "--%s", option->name);
}

static bool is_called(const struct cli_option *option, const char *word)
{
    if (word[0] == '-' && word[1] != '-')
        return word[1] && word[1] == option->letter && !word[2];
    return !strcmp(word + strspn(word, "-"), option->name);
}

/* A line is an option and then, after a space or '=', its value as it stands. A line without an
 * option gives an empty name. */
static struct named_text split_line(struct arena *arena, const char *start)
{
    char *line = arena_text_n(arena, start, strcspn(start, "\r\n"));
    /* A line that was copied from a web page may hold no-break spaces. */
    for (char *space; (space = strstr(line, "\u00a0"));) {
        *space = ' ';
        memmove(space + 1, space + 2, strlen(space + 1));
    }
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#'))
        if (mark == line || (isspace((unsigned char)mark[-1]) && !isdigit((unsigned char)mark[1])))
            *mark = '\0';
    char *value = trim_spaces(line);
    const char *word = strsep(&value, " \t=");
    return (struct named_text){word, value ? trim_spaces(value) : NULL};
}

struct name_set policy_values(struct arena *arena, const char *text,
                              const struct cli_option *option)
{
    struct name_set values = {0};
    for (const char *start = after_byte_order_mark(text); *start; start = next_line(start)) {
        const struct named_text line = split_line(arena, start);
        if (line.text && is_called(option, line.name))
            name_set_add(arena, &values, line.text);
    }
    return values;
}

static bool apply_line(struct invocation *call, const struct option_group *groups,
                       struct named_text line)
{
    const char *word = line.name;
    const char *value = line.text;
    for (; *word && groups->options; groups++) {
        for (const struct cli_option *option = groups->options; option->name; option++) {
            if (!is_called(option, word) || option == config_options)
                continue;
            if (!option->argument != !value)
                return FAIL(call->error, value ? "%s takes no value" : "%s needs a value", word);
            const struct bound_option bound = {
                option, groups->target ? (char *)groups->target + option->offset : NULL};
            return groups->title == for_other_commands || apply(call, &bound, value, call->error);
        }
    }
    return !*word || FAIL(call->error, "unknown option %s", word);
}

/* A -b on the command line takes the place of the policy's, and of the axis lines that follow
 * those. Otherwise no command could measure fewer benchmarks than the policy names. */
static bool apply_policy(struct invocation *call, const struct option_group *groups,
                         bool has_benchmark)
{
    bool replaced = false;
    const char *path = call->config;
    char *text = NULL;
    size_t length = 0;
    bool sound = read_text_file(path, &text, &length, call->error) &&
                 (strlen(text) == length || FAIL(call->error, "%s is no text", path));
    const char *start = sound ? after_byte_order_mark(text) : "";
    for (size_t number = 1; sound && *start; start = next_line(start), number++) {
        const struct named_text line = split_line(call->arena, start);
        const bool is_benchmark = is_called(&selection_options[BENCHMARK_OPTION], line.name);
        replaced |= has_benchmark && is_benchmark;
        if (replaced && (is_benchmark || is_called(&selection_options[AXIS_OPTION], line.name)))
            continue;
        call->origin = arena_format(call->arena, "%s:%zu", path, number);
        sound = apply_line(call, groups, line) || FAIL_WITHIN(call->error, "%s", call->origin);
    }
    call->origin = NULL;
    call->given_by_policy = call->given.count;
    free(text);
    return sound;
}

static bool asks_for_help(const struct cli_option *option)
{
    return option == &help_options[HELP_SHORT] || option == &help_options[HELP_ALL];
}

/* The policy file is read before the other options, but the command line says which file that is,
 * and how much of it applies. So there is a first pass for just that, and for the operands. */
static bool find_operands_and_policy(struct invocation *call, struct parser *parser)
{
    int argc = call->argc - 1;
    char **argv = call->argv + 1;
    bool sound = true;
    optind = 0;
    for (;;) {
        const char *word = argv[optind ? optind : 1];
        int code = getopt_long(argc, argv, parser->letters, parser->long_options, NULL);
        if (code == -1)
            break;
        if (code == 1)
            *ARENA_APPEND(call->arena, call->operands, call->operand_count) = optarg;
        const struct bound_option *bound = find_option(parser, code, word);
        if (!bound)
            continue;
        parser->has_benchmark |= bound->option == &selection_options[BENCHMARK_OPTION];
        parser->wants_help |= asks_for_help(bound->option);
        if (bound->option == config_options) {
            sound = !call->config || FAIL(call->error, "--config can be given once only");
            call->config = optarg;
        }
    }
    for (; optind < argc; optind++)
        *ARENA_APPEND(call->arena, call->operands, call->operand_count) = argv[optind];
    if (!call->config && call->default_policy && !parser->wants_help)
        call->config = call->default_policy(call);
    return sound;
}

/* Parsing continues after the first mistake, which is the one reported, so that the command still
 * learns which files it would have written. */
bool options_parse(struct invocation *call, const struct option_group *groups,
                   enum exit_status *status)
{
    struct parser parser = make_parser(call->arena, groups);
    int argc = call->argc - 1;
    char **argv = call->argv + 1;
    struct error later;
    const bool sound = find_operands_and_policy(call, &parser) &&
                       (!call->config || apply_policy(call, groups, parser.has_benchmark));
    struct error *error = sound ? call->error : &later;
    *status = STATUS_UNABLE;
    optind = 0;
    for (;;) {
        const char *word = argv[optind ? optind : 1];
        int code = getopt_long(argc, argv, parser.letters, parser.long_options, NULL);
        if (code == -1)
            break;
        if (code == 1)
            continue;
        const struct bound_option *bound = find_option(&parser, code, word);
        if (bound && asks_for_help(bound->option) && error != &later) {
            print_help(call->command, groups, bound->option == &help_options[HELP_ALL]);
            *status = STATUS_OK;
            return false;
        }
        if (code == ':')
            error_set(error, "%s needs a value", word);
        else if (!bound)
            error_set(error, "unknown option %s; see warpmark %s --help-all", word, argv[0]);
        if (!bound || !apply(call, bound, optarg, error))
            error = &later;
    }
    if (call->operand_count && !*call->command->operands)
        return FAIL(error, "unexpected argument '%s'", call->operands[0]);
    return error != &later;
}

static bool set_benchmark(void *field, const char *text, struct error *error)
{
    selection_add_benchmark(field, text);
    return *text || FAIL(error, "the name is empty");
}

static bool set_axis(void *field, const char *text, struct error *error)
{
    return selection_add_axis(field, text, error);
}

const struct cli_option selection_options[] = {
    [BENCHMARK_OPTION] = {"benchmark", 'b', "NAME", "a benchmark, by name or glob; may be repeated",
                          set_benchmark, 0},
    [AXIS_OPTION] = {"axis", 'a', "AXIS=VALUES",
                     "such as T=[I8,F32]; for the preceding -b, or for all", set_axis, 0},
    {0},
};
