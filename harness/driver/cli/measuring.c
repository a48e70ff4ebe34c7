#include "harness/driver/cli/measuring.h"

#include "harness/driver/plan/fingerprint.h"

#include <inttypes.h>
#include <string.h>

struct measuring measuring_defaults(struct arena *arena)
{
    return (struct measuring){.selection = {.arena = arena}, .campaign = campaign_new(arena)};
}

static bool choose_devices(const struct measuring *measuring, int devices[MAX_GPUS], size_t *count,
                           struct error *error)
{
    struct arena *arena = measuring->campaign->arena;
    size_t present = measuring->campaign->survey.count;
    if (!measuring->devices || !strcmp(measuring->devices, "all")) {
        for (*count = 0; *count < present; ++*count)
            devices[*count] = (int)*count;
        return true;
    }
    const char *text = measuring->devices;
    size_t length = strlen(text);
    if (text[0] == '[' && text[length - 1] == ']')
        text = arena_text_n(arena, text + 1, length - 2);
    struct axis_choice list = {0};
    if (!axis_choice_parse_list(arena, &list, text, error))
        return FAIL_WITHIN(error, "--devices");
    for (*count = 0; *count < list.value_count && *count < MAX_GPUS; ++*count) {
        int64_t id = 0;
        if (!parse_integer(list.values[*count], &id) || id < 0 || (size_t)id >= present)
            return FAIL(error, "--devices: there is no GPU '%s'; the ids run from 0 to %zu",
                        list.values[*count], present - 1);
        devices[*count] = (int)id;
    }
    return true;
}

bool measuring_expand(struct measuring *measuring, struct plan *plan, struct error *error)
{
    int devices[MAX_GPUS];
    size_t count = 0;
    if (plan_needs_gpu(plan)) {
        if (!campaign_survey(measuring->campaign, error))
            return FAIL_WITHIN(error, "no usable GPU (host benchmarks need none: -b 'host.*')");
        if (!choose_devices(measuring, devices, &count, error))
            return false;
    }
    return plan_expand(measuring->campaign->arena, plan, devices, count, error);
}

bool measuring_select(const struct invocation *call, const struct measuring *measuring,
                      struct plan *plan)
{
    struct catalogue catalogue;
    return catalogue_find(call->arena, (const char *const *)call->operands, call->operand_count,
                          &catalogue, call->error) &&
           plan_select(call->arena, &catalogue, &measuring->selection, true, plan, call->error);
}

bool measuring_plan(const struct invocation *call, struct measuring *measuring, struct plan *plan)
{
    return measuring_select(call, measuring, plan) &&
           measuring_expand(measuring, plan, call->error) &&
           (plan->row_count || FAIL(call->error, "the axis values given leave no row to measure"));
}

uint64_t measuring_fingerprint(const struct measuring *measuring, const struct plan *plan,
                               uint64_t hash)
{
    const struct campaign *campaign = measuring->campaign;
    const struct measure_settings *settings = &campaign->settings;
    const struct stopping_rule *rule = &settings->stopping;
    struct arena arena = {0};
    hash = fingerprint_text(hash, arena_format(&arena, "%d %" PRIu64 " %g %g %g %g %g %" PRIu64,
                                               rule->criterion, rule->min_samples, rule->timeout,
                                               rule->min_time, rule->max_noise, rule->max_angle,
                                               rule->min_r2, rule->target_samples));
    hash = fingerprint_text(
        hash, arena_format(&arena, "%d %" PRIu64 " %g %g %d %d %d", settings->cache, settings->seed,
                           settings->throttle_threshold, settings->planted_slowdown,
                           settings->profile, settings->no_batch, settings->no_gate));
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        hash = fingerprint_text(hash, plan_row_label(&arena, row));
        hash = fingerprint_text(hash, row->benchmark->module->hash);
        if (row->device != NO_DEVICE)
            hash = fingerprint_text(hash, campaign->survey.gpus[row->device].name);
    }
    arena_free(&arena);
    return hash;
}
