#include "harness/driver/cli/outputs.h"

#include "harness/driver/loop/record.h"
#include "harness/driver/loop/sweep.h"
#include "harness/driver/plan/fingerprint.h"
#include "harness/driver/plan/shard.h"
#include "results/write.h"

static void keep_own_shard(struct arena *arena, struct plan *plan, const struct result_shard *shard)
{
    double *costs = ARENA_NEW(arena, double, plan->row_count);
    for (size_t i = 0; i < plan->row_count; i++)
        costs[i] = row_cost(&plan->rows[i]);
    plan->row_count =
        keep_shard(arena, plan->rows, sizeof *plan->rows, costs, plan->row_count, shard);
}

/* Even a quiet run names its first error. */
static enum exit_status report_errors(struct invocation *call, const struct result *result)
{
    size_t errors = 0;
    for (size_t b = 0; b < result->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &result->benchmarks[b];
        for (size_t r = 0; r < benchmark->row_count; r++) {
            const struct result_row *row = &benchmark->rows[r];
            if (row->state == ROW_ERROR && !errors++)
                error_set(call->error, "%s %s: %s", benchmark->name, row_label(call->arena, row),
                          row->reason);
        }
    }
    if (errors)
        error_add_context(call->error, "%zu error row%s", errors,
                          errors == 1 ? "" : "s, the first");
    return errors ? STATUS_FAILED_ROWS : STATUS_OK;
}

static enum exit_status run_plan(struct invocation *call, struct measuring *measuring,
                                 const struct outputs *outputs, struct plan *plan)
{
    struct campaign *campaign = measuring->campaign;
    struct result *result = record_start(campaign, "this run", call->argc, call->argv);
    measuring->shard.plan_rows = plan->row_count;
    measuring->shard.plan_hash =
        fingerprint_digits(call->arena, measuring_fingerprint(measuring, plan, 0));
    if (measuring->shard.count) {
        result->shard = measuring->shard;
        keep_own_shard(call->arena, plan, &measuring->shard);
    }
    if (!outputs_begin(outputs, measuring, call->error))
        return STATUS_UNABLE;
    bool complete = sweep_run(campaign, plan, result, call->error) &&
                    outputs_save(outputs, result, call->error);
    outputs_end(outputs, campaign, complete, call->error);
    campaign_end(campaign);
    if (!campaign->quiet && !outputs_use_stdout(outputs) && result->benchmark_count)
        result_write_markdown(result, stdout);
    if (!complete)
        return interrupted() ? STATUS_INTERRUPTED : STATUS_UNABLE;
    return report_errors(call, result);
}

static enum exit_status run(struct invocation *call)
{
    struct measuring measuring = measuring_defaults(call->arena);
    struct outputs outputs = {0};
    const struct option_group groups[] = {
        {"Rows", selection_options, &measuring.selection},
        {NULL, device_options, &measuring},
        {NULL, shard_options, &measuring},
        {"Output", output_options, &outputs},
        {"Sampling", sampling_options, measuring.campaign},
        {NULL, profile_options, measuring.campaign},
        {"Stopping", stopping_options, measuring.campaign},
        {0},
    };
    enum exit_status status = STATUS_UNABLE;
    struct plan plan;
    if (options_parse(call, groups, &status) && outputs_claim(&outputs, call->arena, call->error) &&
        measuring_plan(call, &measuring, &plan))
        status = run_plan(call, &measuring, &outputs, &plan);
    campaign_end(measuring.campaign);
    outputs_mention_earlier(&outputs, call->arena, call->error);
    return status;
}

const struct command run_command = {"run", "[MODULE|FOLDER]...", "Check and time benchmarks.", run};
