#include "harness/driver/cli/outputs.h"

#include "harness/driver/loop/record.h"
#include "results/text/escape.h"

#include <stdio.h>

static const struct cli_option list_options[] = {
    {"names", 0, NULL, "print only the benchmarks' names", set_flag, 0},
    {0},
};

static void print_axis(struct arena *arena, const struct axes *axes, const struct axis *axis)
{
    printf("* %s:", escape_markdown(arena, axis->name));
    for (size_t i = 0; i < axis->count; i++) {
        struct axis_value value = axis_value_at(axis, i);
        printf("%s %s", i ? "," : "", escape_markdown(arena, axis_value_label(arena, &value)));
    }
    const struct axis *leader = &axes->items[axis->leader];
    if (leader != axis)
        printf(" (advances with %s)", escape_markdown(arena, leader->name));
    puts(axis->optional && !axis->chosen ? " (for tuning)" : "");
}

static void print_benchmark(struct arena *arena, const struct plan_benchmark *benchmark)
{
    const struct axes *axes = &benchmark->axes;
    printf("\n## %s (%zu rows)\n\n", escape_markdown(arena, benchmark->module->name),
           axes_row_count(axes));
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
        if (!axis->optional || axis->chosen || axis->kind == WM_AXIS_TUNING)
            print_axis(arena, axes, axis);
}

static void print_plan(struct arena *arena, const struct plan *plan, const struct result *result)
{
    if (result->device_count)
        puts("# Devices\n");
    for (size_t i = 0; i < result->device_count; i++) {
        const struct result_device *device = &result->devices[i];
        printf("* %s: sm_%d, %.0f GiB, %.0f GB/s\n%s", device_label(arena, device),
               (int)(device->sm_version / 10), (double)device->global_memory_size * 0x1p-30,
               (double)device->global_memory_bus_bandwidth * 1e-9,
               i + 1 == result->device_count ? "\n" : "");
    }
    puts("# Benchmarks");
    for (size_t i = 0; i < plan->benchmark_count; i++)
        print_benchmark(arena, &plan->benchmarks[i]);
}

/* GPU benchmarks can be listed where there is no GPU, unless -d asks for one. */
static bool expand(struct invocation *call, struct measuring *measuring, struct plan *plan)
{
    static const int no_device = NO_DEVICE;
    struct error ignored;
    if (plan_needs_gpu(plan) && !measuring->devices &&
        !campaign_survey(measuring->campaign, &ignored))
        return plan_expand(call->arena, plan, &no_device, 1, call->error);
    return measuring_expand(measuring, plan, call->error);
}

static bool list(struct invocation *call, struct measuring *measuring, struct outputs *outputs,
                 bool names_only)
{
    struct campaign *campaign = measuring->campaign;
    struct plan plan;
    if (!measuring_select(call, measuring, &plan))
        return false;
    if (names_only) {
        for (size_t i = 0; i < plan.benchmark_count; i++)
            puts(escape_terminal(call->arena, plan.benchmarks[i].module->name));
        return true;
    }
    if (!expand(call, measuring, &plan) || !outputs_check(outputs, call->arena, call->error))
        return false;
    struct result *result = record_start(campaign, "this list", call->argc, call->argv);
    const struct outcome listed = {.state = ROW_SKIPPED, .reason = "listed, and not run"};
    for (size_t i = 0; i < plan.row_count; i++)
        record_row(campaign, result, &plan.rows[i], &listed, listed.sides);
    if (!campaign->quiet && !outputs_use_stdout(outputs))
        print_plan(call->arena, &plan, result);
    return outputs_save(outputs, result, call->error);
}

static enum exit_status run(struct invocation *call)
{
    struct measuring measuring = measuring_defaults(call->arena);
    struct outputs outputs = {0};
    bool names_only = false;
    const struct option_group groups[] = {
        {"Rows", selection_options, &measuring.selection},
        {NULL, device_options, &measuring},
        {"Output, with every row marked as skipped", output_options, &outputs},
        {NULL, list_options, &names_only},
        {"Taken, so that a run's command line can be listed", sampling_options, measuring.campaign},
        {NULL, profile_options, measuring.campaign},
        {NULL, stopping_options, measuring.campaign},
        {0},
    };
    enum exit_status status = STATUS_UNABLE;
    if (options_parse(call, groups, &status) && list(call, &measuring, &outputs, names_only))
        status = STATUS_OK;
    campaign_end(measuring.campaign);
    return status;
}

const struct command list_command = {"list", "[MODULE|FOLDER]...",
                                     "List benchmarks, their axes and the GPUs.", run};
