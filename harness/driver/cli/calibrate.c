#include "harness/driver/ab/calibration.h"
#include "harness/driver/cli/ab.h"
#include "harness/driver/cli/measuring.h"
#include "results/support/order.h"
#include "results/support/output.h"

#include <stdlib.h>

struct calibrate {
    struct calibration_settings settings;
    const char *slowdowns;
};

static const struct cli_option calibrate_options[] = {
    {"runs", 0, "COUNT", "comparisons with no change (20)", set_whole,
     offsetof(struct calibrate, settings.unchanged_runs)},
    {"slowdowns", 0, "PERCENTS", "the slowdowns to plant (0.5,1,2,3,5,10)", set_text,
     offsetof(struct calibrate, slowdowns)},
    {"planted-runs", 0, "COUNT", "comparisons for each slowdown (1)", set_whole,
     offsetof(struct calibrate, settings.planted_runs)},
    {"keep", 0, "FOLDER", "write each comparison there as JSON", set_text,
     offsetof(struct calibrate, settings.folder)},
    {0},
};

static bool parse_slowdowns(struct invocation *call, struct calibrate *options)
{
    struct axis_choice list = {0};
    if (!axis_choice_parse_list(call->arena, &list, options->slowdowns, call->error))
        return FAIL_WITHIN(call->error, "--slowdowns");
    double *slowdowns = ARENA_NEW(call->arena, double, list.value_count);
    for (size_t i = 0; i < list.value_count; i++)
        if (!set_percent(&slowdowns[i], list.values[i], call->error) || slowdowns[i] == 0)
            return FAIL(call->error, "--slowdowns: '%s' is no percentage above 0", list.values[i]);
    qsort(slowdowns, list.value_count, sizeof *slowdowns, order_doubles);
    options->settings.slowdowns = slowdowns;
    options->settings.slowdown_count = options->settings.planted_runs ? list.value_count : 0;
    return true;
}

static bool calibrate(struct invocation *call, struct measuring *measuring,
                      struct calibrate *options)
{
    struct plan plan;
    if (!measuring->selection.benchmark_count && !call->operand_count)
        return FAIL(call->error, "name the benchmarks with -b: each takes some minutes");
    const char *folder = options->settings.folder;
    if (!parse_slowdowns(call, options) || !measuring_plan(call, measuring, &plan) ||
        (folder && !output_check(arena_format(call->arena, "%s/1.json", folder), call->error)))
        return false;
    for (size_t i = 0; i < plan.benchmark_count; i++) {
        struct calibration calibration;
        if (!calibration_measure(measuring->loop, &plan, &plan.benchmarks[i], &options->settings,
                                 &calibration, call->error))
            return false;

        calibration_print(call->arena, &calibration, stdout);
        fflush(stdout);
    }
    return true;
}

static enum exit_status run(struct invocation *call)
{
    struct measuring measuring = measuring_defaults(call->arena);
    struct calibrate options = {.settings = {.unchanged_runs = 20,
                                             .planted_runs = 1,
                                             .ab = default_ab_settings,
                                             .argv = (const char *const *)call->argv},
                                .slowdowns = "0.5,1,2,3,5,10"};
    const struct option_group groups[] = {
        {"Rows", selection_options, &measuring.selection},
        {NULL, device_options, &measuring},
        {"Comparisons", calibrate_options, &options},
        {NULL, pairing_options, &options.settings.ab.rule},
        {"Running", loop_options, measuring.loop},
        {"Sampling, in each process", sampling_options, NULL},
        {0},
    };
    enum exit_status status = STATUS_UNABLE;
    if (options_parse(call, groups, &status) && calibrate(call, &measuring, &options))
        status = STATUS_OK;
    loop_end(measuring.loop);
    return interrupted() ? STATUS_INTERRUPTED : status;
}

const struct command calibrate_command = {
    "calibrate", "[PROGRAM|FOLDER]...",
    "Measure the false alarms and the smallest detectable change of ab here.", run};
