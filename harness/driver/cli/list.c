#include "harness/driver/cli/listing.h"

#include "compare/report/words.h"
#include "harness/driver/loop/record.h"
#include "results/read.h"
#include "results/support/output.h"
#include "results/text/escape.h"
#include "results/write.h"

#include <stdlib.h>
#include <string.h>

#define LISTED "listed, and not run"

const struct cli_option listing_options[] = {
    {"list", 'l', NULL, "list the devices and benchmarks, and run none", set_flag,
     offsetof(struct listing, tables)},
    {"jsonlist-benches", 0, NULL, "list the benchmarks as NVBench's JSON", set_flag,
     offsetof(struct listing, json_benchmarks)},
    {"jsonlist-devices", 0, NULL, "list the devices as NVBench's JSON", set_flag,
     offsetof(struct listing, json_devices)},
    {0},
};

#include <stdio.h>

static const struct cli_option list_options[] = {
    {"names", 0, NULL, "print only the benchmarks' names", set_flag,
     offsetof(struct listing, names)},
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
    printf("\n## %s (%s)\n\n", escape_markdown(arena, benchmark->name),
           counted(arena, axes_row_count(axes), "row"));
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

static bool holds_times(const struct result *result)
{
    for (size_t b = 0; b < result->benchmark_count; b++)
        for (size_t r = 0; r < result->benchmarks[b].row_count; r++)
            if (result->benchmarks[b].rows[r].state != ROW_SKIPPED)
                return true;
    return false;
}

/* A run's command line is often listed to see what it would do. */
static bool replaces_only_lists(struct invocation *call, const struct outputs *outputs)
{
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = outputs->paths[kind];
        char *text = NULL;
        size_t length = 0;
        struct error ignored;
        bool spare = !path || output_is_stream(path) ||
                     !read_text_file(path, &text, &length, &ignored) || !length ||
                     strstr(text, LISTED);
        const struct result *result =
            spare ? NULL : result_parse(call->arena, NULL, text, length, &ignored);
        free(text);
        if (!spare && (!result || holds_times(result)))
            return FAIL(call->error, "%s is no earlier list, and a list does not replace it", path);
    }
    return true;
}

bool listing_print(struct invocation *call, struct measuring *measuring, struct outputs *outputs,
                   struct listing listing)
{
    struct loop *loop = measuring->loop;
    struct plan plan;
    struct error no_gpu;
    if (!measuring_select(call, measuring, &plan))
        return false;
    for (size_t i = 0; listing.names && i < plan.benchmark_count; i++)
        puts(escape_terminal(call->arena, plan.benchmarks[i].name));
    if (listing.names)
        return true;
    if (listing.json_devices)
        machine_survey(&loop->machine, &no_gpu);
    else if (!listing.json_benchmarks && !measuring_expand(measuring, &plan, false, call->error))
        return false;

    struct record record = record_start(loop, "this list", (const char *const *)call->argv);
    for (size_t i = 0; i < plan.benchmark_count; i++)
        record_benchmark(&record, &plan.benchmarks[i]);
    if (listing.json_benchmarks || listing.json_devices) {
        (listing.json_benchmarks ? result_write_benchmark_list
                                 : result_write_device_list)(record.result, stdout);
        return true;
    }
    if (!outputs_check(outputs, call->arena, call->error) || !replaces_only_lists(call, outputs))
        return false;
    for (size_t i = 0; i < plan.row_count; i++)
        record_unmeasured(&record, &plan.rows[i], ROW_SKIPPED, LISTED);
    if (!loop->progress.quiet && !outputs_use_stdout(outputs))
        print_plan(call->arena, &plan, record.result);
    return outputs_save(outputs, record.result, call->error);
}

static enum exit_status run(struct invocation *call)
{
    struct measuring measuring = measuring_defaults(call->arena);
    struct outputs outputs = {0};
    struct listing listing = {0};
    const struct option_group groups[] = {
        {"Rows", selection_options, &measuring.selection},
        {NULL, device_options, &measuring},
        {"Output, with every row marked as skipped", output_options, &outputs},
        {NULL, list_options, &listing},
        {NULL, listing_options, &listing},
        {"Taken, so that a run's command line can be listed", loop_options, measuring.loop},
        {NULL, sampling_options, NULL},
        {NULL, profile_options, NULL},
        {NULL, stopping_options, NULL},
        {0},
    };
    enum exit_status status = STATUS_UNABLE;
    if (options_parse(call, groups, &status) && listing_print(call, &measuring, &outputs, listing))
        status = STATUS_OK;
    loop_end(measuring.loop);
    return status;
}

const struct command list_command = {"list", "[PROGRAM|FOLDER]...",
                                     "List benchmarks, their axes and the GPUs.", run};
