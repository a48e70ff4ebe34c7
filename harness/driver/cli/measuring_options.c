/* The option tables of the commands that measure. */
#include "harness/driver/cli/measuring.h"

#include "harness/driver/process/tool.h"

#include <stdlib.h>

enum { MAX_SHARDS = 100000 };

static bool set_shard(void *field, const char *text, struct error *error)
{
    char *rest = NULL;
    int64_t count = 0;
    long index = strtol(text, &rest, 10);
    if (*rest != '/' || !parse_integer(rest + 1, &count) || index < 1 || index > count ||
        count > MAX_SHARDS)
        return FAIL(error, "'%s' is not K/N with K from 1 to N", text);
    *(struct result_shard *)field =
        (struct result_shard){.index = (unsigned)index, .count = (unsigned)count};
    return true;
}

bool add_word(void *field, const char *text, struct error *error)
{
    struct word_list *list = field;
    list->words = words_join(list->arena, list->words, WORDS(text));
    return *text || FAIL(error, "the value is empty");
}

static bool add_python(void *field, const char *text, struct error *error)
{
    const struct word_list *given = field;
    return (!given->words || !given->words[1] || FAIL(error, "there are only two sides")) &&
           add_word(field, text, error);
}

const struct cli_option device_options[] = {
    {"devices", 'd', "IDS", "GPUs to use: 0, [0,2] or all (the default)", set_text,
     offsetof(struct measuring, devices)},
    {"device", 0, "IDS", NULL, set_text, offsetof(struct measuring, devices)},
    {"suite-option", 0, "WORD", "passed to the main of executables and scripts; may be repeated",
     add_word, offsetof(struct measuring, suite_options)},
    {"python", 0, "PROGRAM", "the interpreter of scripts; give it twice for REF's and CMP's",
     add_python, offsetof(struct measuring, pythons)},
    {0},
};

const struct cli_option shard_options[] = {
    {"shard", 0, "K/N", "measure part K of N; join the parts with merge", set_shard,
     offsetof(struct measuring, shard)},
    {"balance-by", 0, "FILE", "split by the time that rows took in this result", set_text,
     offsetof(struct measuring, balance)},
    {0},
};

#define CLOCK_ADVICE "warpmark never changes a GPU's settings; use nvidia-smi"

const struct cli_option loop_options[] = {
    {"hang-timeout", 0, "SECONDS", "a call this long is an error (--timeout plus 60)", set_seconds,
     offsetof(struct loop, hang_timeout)},
    {"quiet", 'q', NULL, "print no table and no progress", set_flag,
     offsetof(struct loop, progress.quiet)},
    {"run-once", 0, NULL, "use --profile", NULL, 0},
    {"lock-gpu-clocks", 0, "RATE", CLOCK_ADVICE, NULL, 0},
    {"lgc", 0, "RATE", CLOCK_ADVICE, NULL, 0},
    {"persistence-mode", 0, "STATE", CLOCK_ADVICE, NULL, 0},
    {"pm", 0, "STATE", CLOCK_ADVICE, NULL, 0},
    {0},
};
