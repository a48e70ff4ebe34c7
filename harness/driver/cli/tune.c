#include "harness/driver/cli/ab.h"
#include "harness/driver/cli/measuring.h"
#include "harness/driver/tune/tuning.h"
#include "results/support/output.h"

#include <stddef.h>

struct tune_settings {
    const char *folder;
};

static const struct cli_option tune_options[] = {
    {"tables", 0, "FOLDER", "where each benchmark's NAME.inc is read and written (tuned)", set_text,
     offsetof(struct tune_settings, folder)},
    {0},
};

static bool on_one_gpu(const struct plan *plan, struct error *error)
{
    int gpu = NO_DEVICE;
    for (size_t i = 0; i < plan->row_count; i++) {
        int device = plan->rows[i].device;
        if (device != NO_DEVICE && gpu != NO_DEVICE && device != gpu)
            return FAIL(error, "--devices: tune takes one GPU at a time");
        gpu = device == NO_DEVICE ? gpu : device;
    }
    return true;
}

static bool plan_tuning(struct invocation *call, struct measuring *measuring, const char *folder,
                        struct tuning *tuning)
{
    struct plan plan;
    if (!measuring_select(call, measuring, &plan) ||
        !tuning_prepare(tuning, &plan, folder, call->error) ||
        !measuring_expand(measuring, &plan, true, call->error) || !on_one_gpu(&plan, call->error))
        return false;
    tuning_add_cells(tuning, &plan);
    return plan.row_count || FAIL(call->error, "the axis values given leave no row to measure");
}

static bool save_tables(const struct tuning *tuning, struct error *error)
{
    for (size_t i = 0; i < tuning->count; i++) {
        struct output output;
        if (!output_open(&output, tuning->benchmarks[i].path, error))
            return false;
        tuned_table_write(&tuning->benchmarks[i].table, output.stream);
        if (!output_commit(&output, error))
            return false;
    }
    return true;
}

static enum exit_status report_failure(const struct tuning *tuning, struct error *error)
{
    for (size_t b = 0; b < tuning->count; b++) {
        for (size_t c = 0; c < tuning->benchmarks[b].cell_count; c++) {
            const struct cell *cell = &tuning->benchmarks[b].cells[c];
            if (cell->found.end == SEARCH_ALL_WRONG) {
                error_set(error, "no setting is right for %s", cell->first_fault);
                return STATUS_FAILED_ROWS;
            }
        }
    }
    return STATUS_OK;
}

static enum exit_status tune(struct tuning *tuning, struct error *error)
{
    bool measured = tuning_search(tuning, error) && tuning_confirm(tuning, error);
    loop_end(tuning->loop);
    if (!measured)
        return interrupted() ? STATUS_INTERRUPTED : STATUS_UNABLE;
    if (!tuning->loop->progress.quiet)
        tuning_print(tuning, stdout);
    return save_tables(tuning, error) ? report_failure(tuning, error) : STATUS_UNABLE;
}

static enum exit_status run(struct invocation *call)
{
    struct measuring measuring = measuring_defaults(call->arena);
    struct tune_settings settings = {.folder = "tuned"};
    struct tuning tuning = {.loop = measuring.loop, .settings = default_ab_settings};
    const struct option_group groups[] = {
        {"Rows (-a on a tuning axis sets its candidates)", selection_options, &measuring.selection},
        {NULL, device_options, &measuring},
        {"Output", tune_options, &settings},
        {"Confirming, for each type and size", pairing_options, &tuning.settings.rule},
        {"Running", loop_options, measuring.loop},
        {"Sampling", sampling_options, NULL},
        {0},
    };
    enum exit_status status = STATUS_UNABLE;
    if (options_parse(call, groups, &status) &&
        plan_tuning(call, &measuring, settings.folder, &tuning))
        status = tune(&tuning, call->error);
    loop_end(measuring.loop);
    return status;
}

const struct command tune_command = {"tune", "[PROGRAM|FOLDER]...",
                                     "Find the best values of tuning axes, and write their tables.",
                                     run};
