#include "harness/driver/cli/options.h"

#include "results/support/selection.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

/* getopt_long returns this plus the index for long options, clear of every letter. */
enum { FIRST_LONG_CODE = 256, HELP_COLUMN = 32 };

struct bound_option {
    const struct cli_option *option;
    void *field;
};

struct parser {
    struct bound_option *bound;
    size_t count;
    struct option *long_options;
    char *letters;
};

static const struct cli_option help_option = {"help", 'h', NULL, "show this text", NULL, 0};

static void print_option(const struct cli_option *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s %s", option->name, option->argument ? option->argument : "");
    printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 2, "", option->help);
}

static void print_help(const struct command *command, const struct option_group *groups)
{
    printf("Usage: warpmark %s [OPTION]...%s%s\n%s\n", command->name, *command->operands ? " " : "",
           command->operands, command->summary);
    for (; groups->options; groups++) {
        if (groups->title)
            printf("\n%s:\n", groups->title);
        for (const struct cli_option *option = groups->options; option->name; option++)
            if (option->set && option->help)
                print_option(option);
    }
    putchar('\n');
    print_option(&help_option);
}

static struct parser make_parser(struct arena *arena, const struct option_group *groups)
{
    struct parser parser = {0};
    ARENA_APPEND(arena, parser.bound, parser.count)->option = &help_option;
    for (; groups->options; groups++)
        for (const struct cli_option *option = groups->options; option->name; option++)
            *ARENA_APPEND(arena, parser.bound, parser.count) =
                (struct bound_option){option, (char *)groups->target + option->offset};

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

static bool apply(const struct bound_option *bound, struct error *error)
{
    const struct cli_option *option = bound->option;
    if (!option->set)
        return FAIL(error, "--%s is not supported: %s", option->name, option->help);
    return option->set(bound->field, optarg, error) || FAIL_WITHIN(error, "--%s", option->name);
}

bool options_parse(struct invocation *call, const struct option_group *groups,
                   enum exit_status *status)
{
    struct parser parser = make_parser(call->arena, groups);
    int argc = call->argc - 1;
    char **argv = call->argv + 1;
    *status = STATUS_UNABLE;
    optind = 0;
    for (;;) {
        const char *word = argv[optind ? optind : 1];
        int code = getopt_long(argc, argv, parser.letters, parser.long_options, NULL);
        if (code == -1)
            break;
        if (code == 1) {
            *ARENA_APPEND(call->arena, call->operands, call->operand_count) = optarg;
            continue;
        }
        if (code == ':')
            return FAIL(call->error, "%s needs a value", word);
        const struct bound_option *bound = find_option(&parser, code, word);
        if (!bound)
            return FAIL(call->error, "unknown option %s; see warpmark %s --help", word, argv[0]);
        if (bound->option == &help_option) {
            print_help(call->command, groups);
            *status = STATUS_OK;
            return false;
        }
        if (!apply(bound, call->error))
            return false;
    }
    for (; optind < argc; optind++)
        *ARENA_APPEND(call->arena, call->operands, call->operand_count) = argv[optind];
    if (call->operand_count && !*call->command->operands)
        return FAIL(call->error, "unexpected argument '%s'", call->operands[0]);
    return true;
}
