#include "harness/driver/ab/match.h"
#include "harness/driver/ab/sides.h"
#include "harness/driver/cli/judging.h"
#include "harness/driver/cli/outputs.h"
#include "harness/driver/cli/pairing_options.h"
#include "harness/driver/plan/fingerprint.h"
#include "harness/driver/plan/shard.h"
#include "harness/worker/device/clock.h"

/* Kept back from a budget, to stop the worker and write the results. */
#define CLOSING_SECONDS 0.25

struct ab {
    struct measuring measuring;
    struct outputs outputs;
    struct judging *judging;
    struct study study;
    double budget;
    struct configure_options {
        struct arena *arena;
        const char **items;
        size_t count;
    } configure;
};

static bool add_configure_option(void *field, const char *text, struct error *error)
{
    struct configure_options *options = field;
    return set_text(ARENA_APPEND(options->arena, options->items, options->count), text, error);
}

static const struct cli_option ab_options[] = {
    {"budget", 0, "SECONDS", "a limit on the whole run, builds apart", set_seconds,
     offsetof(struct ab, budget)},
    {"configure", 0, "OPTION", "passed to Meson or CMake for a revision; may be repeated",
     add_configure_option, offsetof(struct ab, configure)},
    {"profile", 0, NULL, "use warpmark run --profile on one side", NULL, 0},
    {0},
};

static const struct cli_option plant_options[] = {
    {"plant", 0, "PERCENT", "give CMP this much extra work, to test the gate", set_percent,
     offsetof(struct campaign, settings.planted_slowdown)},
    {0},
};

static bool resolve_sides(struct invocation *call, struct ab *ab, struct side_source sides[2])
{
    if (call->operand_count != 2)
        return FAIL(call->error,
                    "ab needs REF and CMP: two benchmarks, build folders or revisions");
    *ARENA_APPEND(call->arena, ab->configure.items, ab->configure.count) = NULL;
    for (int side = REF; side <= CMP; side++)
        if (!side_resolve(call->arena, call->operands[side], &ab->measuring.selection,
                          ab->configure.items, &sides[side], call->error))
            return false;
    return true;
}

/* Two named benchmarks stand for each other, so a -b that names one of them selects both. */
static void select_both(struct selection *selection, const struct side_source sides[2])
{
    for (size_t i = 0; i < selection->benchmark_count; i++)
        for (int side = REF; side <= CMP; side++)
            if (benchmark_pattern_matches(selection->benchmarks[i].pattern,
                                          sides[side].catalogue.modules->name))
                selection->benchmarks[i].pattern = "*";
}

/* A benchmark, axis or type may be new or gone, so the options need suit only one side. */
static bool plan_sides(struct invocation *call, struct ab *ab, struct side_source sides[2],
                       struct plan plans[2])
{
    const struct selection *selection = &ab->measuring.selection;
    struct error ignored;
    if (!plan_select(call->arena, &sides[REF].catalogue, selection, true, &plans[REF], &ignored) &&
        !plan_select(call->arena, &sides[CMP].catalogue, selection, true, &plans[CMP], call->error))
        return false;
    for (int side = REF; side <= CMP; side++)
        if (!plan_select(call->arena, &sides[side].catalogue, selection, false, &plans[side],
                         call->error) ||
            !measuring_expand(&ab->measuring, &plans[side], call->error))
            return false;
    return true;
}

static void identify(struct arena *arena, struct ab *ab, const struct plan plans[2])
{
    const struct result_pairing *rule = &ab->study.rule;
    uint64_t hash = fingerprint_text(0, arena_format(arena, "ab %g %g %g", rule->confidence,
                                                     rule->min_effect, rule->resolution));
    hash = measuring_fingerprint(&ab->measuring, &plans[REF], hash);
    hash = measuring_fingerprint(&ab->measuring, &plans[CMP], scramble(hash));
    ab->measuring.shard.plan_hash = fingerprint_digits(arena, hash);
    ab->measuring.shard.plan_rows = ab->study.count;
}

static void keep_own_shard(struct arena *arena, struct study *study,
                           const struct result_shard *shard)
{
    double *costs = ARENA_NEW(arena, double, study->count);
    for (size_t i = 0; i < study->count; i++)
        costs[i] = row_cost(pair_row(&study->pairs[i]));
    study->count =
        keep_shard(arena, study->pairs, sizeof *study->pairs, costs, study->count, shard);
}

static bool set_up(struct invocation *call, struct ab *ab)
{
    struct side_source *sides = ARENA_NEW(call->arena, struct side_source, 2);
    struct plan plans[2];
    if (!outputs_claim(&ab->outputs, call->arena, call->error) || !resolve_sides(call, ab, sides))
        return false;
    double start = monotonic_seconds();
    struct naming naming = {.any_name = sides[REF].is_one_benchmark && sides[CMP].is_one_benchmark};
    naming.pairs = judging_pairs(ab->judging, &naming.pair_count);
    if (naming.any_name)
        select_both(&ab->measuring.selection, sides);
    if (!plan_sides(call, ab, sides, plans) ||
        !match_plans(call->arena, plans, &naming, &ab->study, call->error))
        return false;
    identify(call->arena, ab, plans);
    if (ab->measuring.shard.count)
        keep_own_shard(call->arena, &ab->study, &ab->measuring.shard);
    ab->study.aim = study_default_aim(start, ab->study.count);
    if (ab->budget > 0)
        ab->study.aim = ab->measuring.campaign->deadline =
            start + fmax(ab->budget - CLOSING_SECONDS, ab->budget / 2);
    return outputs_begin(&ab->outputs, &ab->measuring, call->error);
}

static enum exit_status judge(struct invocation *call, struct ab *ab, const struct result *result)
{
    const struct outputs *outputs = &ab->outputs;
    /* With more shards than rows, some shards have nothing to judge. */
    if (!ab->study.count)
        return outputs_save_empty_tables(outputs, call->error) ? STATUS_OK : STATUS_UNABLE;
    judging_set_outputs(ab->judging, outputs->paths[OUTPUT_MARKDOWN], outputs->paths[OUTPUT_CSV],
                        ab->measuring.campaign->quiet || outputs_use_stdout(outputs));
    return judge_and_print(call, ab->judging, NULL, result->reference, result);
}

static enum exit_status measure_and_judge(struct invocation *call, struct ab *ab)
{
    struct campaign *campaign = ab->measuring.campaign;
    bool measured = study_run(&ab->study, campaign, call->error);
    campaign_end(campaign);
    struct result *result = study_result(&ab->study, campaign, (const char *const *)call->operands,
                                         call->argc, call->argv);
    if (ab->measuring.shard.count)
        result->shard = result->reference->shard = ab->measuring.shard;
    enum exit_status status = interrupted() ? STATUS_INTERRUPTED : STATUS_UNABLE;
    if (measured && outputs_save_json(&ab->outputs, result, call->error))
        status = judge(call, ab, result);
    /* After a mistake in the judging options, --resume judges again without measuring. */
    outputs_end(&ab->outputs, campaign, status < STATUS_UNABLE, call->error);
    return status;
}

static enum exit_status run(struct invocation *call)
{
    struct ab ab = {.measuring = measuring_defaults(call->arena),
                    .judging = judging_new(call->arena),
                    .study = {.rule = default_pairing_rule, .own_copies = true},
                    .configure = {.arena = call->arena}};
    struct campaign *campaign = ab.measuring.campaign;
    const struct option_group groups[] = {
        {"Rows", selection_options, &ab.measuring.selection},
        {NULL, device_options, &ab.measuring},
        {NULL, shard_options, &ab.measuring},
        {"Pairing", ab_options, &ab},
        {NULL, plant_options, campaign},
        {NULL, pairing_options, &ab.study.rule},
        {"Judging", judging_options, ab.judging},
        {"Output", output_options, &ab.outputs},
        {"Sampling, in each process", sampling_options, campaign},
        {"Stopping, for rows that only one side has", stopping_options, campaign},
        {0},
    };
    enum exit_status status = STATUS_UNABLE;
    if (options_parse(call, groups, &status) && set_up(call, &ab))
        status = measure_and_judge(call, &ab);
    campaign_end(campaign);
    outputs_mention_earlier(&ab.outputs, call->arena, call->error);
    return status;
}

const struct command ab_command = {
    "ab", "REF CMP", "Time two benchmarks, builds or git revisions against each other.", run};
