#include "harness/driver/project/cache.h"

#include "harness/driver/cli/options.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <math.h>
#include <stdio.h>

static const struct cli_option options[] = {
    {"clear", 0, NULL, "remove every build that no running command uses", set_flag, 0},
    {0},
};

static enum exit_status run(struct invocation *call)
{
    bool clear = false;
    const struct option_group groups[] = {{"Options", options, &clear}, {0}};
    enum exit_status status = STATUS_UNABLE;
    struct cache cache;
    if (!options_parse(call, groups, &status) ||
        (call->operand_count > 1 && !FAIL(call->error, "cache takes one repository")) ||
        !cache_open(call->arena, call->operand_count ? call->operands[0] : NULL, &cache,
                    call->error))
        return status;
    struct cache_use use = cache_trim(&cache, clear ? 0 : INFINITY);
    printf("%s: %zu commits, %s; the limit is %s (git config warpmark.cacheLimit)\n",
           escape_terminal(call->arena, cache.folder), use.commits,
           format_bytes(call->arena, use.bytes), format_bytes(call->arena, cache.limit));
    return STATUS_OK;
}

const struct command cache_command = {"cache", "[REPOSITORY]",
                                      "Show or clear the kept builds of revisions.", run};
