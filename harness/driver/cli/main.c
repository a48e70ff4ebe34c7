#include "harness/driver/cli/command.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {
    &list_command,  &run_command,       &compare_command,      &ab_command,      &report_command,
    &merge_command, &history_command,   &bisect_command,       &changed_command, &cache_command,
    &tune_command,  &calibrate_command, &compile_time_command, &nvbench_command, &worker_command,
};

static void print_usage(FILE *stream)
{
    fputs("Usage: warpmark COMMAND [OPTION]...\n"
          "Time CUDA code, check its results, and fail on regressions.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i]->summary)
            fprintf(stream, "  %-14s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nwarpmark COMMAND --help gives examples and the everyday options, and --help-all gives "
          "every option.\n",
          stream);
}

/* Errors quote names from files, which must not reach a terminal as escape sequences. */
static void print_error(const char *text)
{
    fputs("warpmark: ", stderr);
    for (; *text; text++)
        fputc(iscntrl((unsigned char)*text) && *text != '\n' ? '?' : *text, stderr);
    fputc('\n', stderr);
}

static enum exit_status dispatch(struct invocation *call)
{
    if (call->argc < 2) {
        print_usage(stderr);
        return STATUS_UNABLE;
    }
    const char *name = call->argv[1];
    if (!strcmp(name, "--help") || !strcmp(name, "--help-all") || !strcmp(name, "-h") ||
        !strcmp(name, "help")) {
        print_usage(stdout);
        return STATUS_OK;
    }
    if (!strcmp(name, "--version")) {
        puts("warpmark " WARPMARK_VERSION);
        return STATUS_OK;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!strcmp(name, commands[i]->name)) {
            call->command = commands[i];
            return commands[i]->run(call);
        }
    }
    error_set(call->error, "unknown command '%s'; see warpmark --help", name);
    return STATUS_UNABLE;
}

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct error error = {0};
    struct invocation call = {.argc = argc, .argv = argv, .arena = &arena, .error = &error};
    /* A file size limit is then a write error, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    enum exit_status status = dispatch(&call);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != STATUS_UNABLE) {
        error_set(&error, "cannot write to standard output: %s", strerror(errno));
        status = STATUS_UNABLE;
    }
    if (status != STATUS_OK && error.text[0])
        print_error(error.text);
    arena_free(&arena);
    return (int)status;
}
