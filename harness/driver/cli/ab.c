#include "harness/driver/cli/ab.h"

#include "harness/driver/ab/match.h"
#include "harness/driver/cli/ab_settings.h"
#include "harness/driver/code/hash.h"
#include "harness/protocol/clock.h"

#include <math.h>
#include <string.h>

/* Two named programs stand for each other, so a -b that names one of them selects both. */
static void select_both(struct arena *arena, struct selection *selection,
                        struct side_source *const sides[2])
{
    for (struct benchmark_choice *each = selection->benchmarks;
         each < selection->benchmarks + selection->benchmark_count; each++) {
        size_t length = strcspn(each->pattern, "/");
        const char *program = arena_text_n(arena, each->pattern, length);
        if (whole_name_matches(program, sides[REF]->catalogue.programs->name) ||
            whole_name_matches(program, sides[CMP]->catalogue.programs->name))
            each->pattern = arena_format(arena, "*%s", each->pattern + length);
    }
}

/* A renamed benchmark takes a -b for each of its names, and the candidate knows only the new one.
 */
static struct measuring without_old_names(struct arena *arena, const struct ab *ab)
{
    const struct compare_options *options = judging_resolve(ab->judging);
    const struct selection *all = &ab->measuring.selection;
    struct measuring rest = ab->measuring;
    rest.selection = (struct selection){.arena = arena, .common_axes = all->common_axes};
    for (size_t i = 0; i < all->benchmark_count; i++) {
        const char *start = arena_format(arena, "%s=", all->benchmarks[i].pattern);
        bool is_old = false;
        for (size_t k = 0; k < options->pair_count; k++)
            is_old |= !strncmp(options->pairs[k].text, start, strlen(start));
        if (!is_old)
            *ARENA_APPEND(arena, rest.selection.benchmarks, rest.selection.benchmark_count) =
                all->benchmarks[i];
    }
    return rest.selection.benchmark_count ? rest : ab->measuring;
}

/* A benchmark, axis or type may be new or gone, so the options need suit only one side. */
static bool select_sides(struct invocation *call, struct ab *ab, struct side_source *const sides[2],
                         struct plan plans[2])
{
    const struct measuring *measuring = &ab->measuring;
    const struct measuring of_cmp = without_old_names(call->arena, ab);
    struct error ignored;
    return (measuring_select_in(measuring, &sides[REF]->catalogue, true, &plans[REF], &ignored) ||
            measuring_select_in(&of_cmp, &sides[CMP]->catalogue, true, &plans[CMP], call->error)) &&
           measuring_select_in(measuring, &sides[REF]->catalogue, false, &plans[REF],
                               call->error) &&
           measuring_select_in(measuring, &sides[CMP]->catalogue, false, &plans[CMP],
                               call->error) &&
           sides_check_code(measuring->loop, sides, call->error);
}

/* Gives the number of rows that are left to measure. */
static size_t mark_unchanged_code(struct ab *ab, struct side_source *const sides[2],
                                  struct study *study)
{
    /* A planted slowdown changes every call. */
    if (!ab->changed_only || ab->planted > 0)
        return study->count;
    struct build_pair *builds =
        build_pair_new(ab->measuring.loop->arena, &sides[REF]->origin, &sides[CMP]->origin);
    const struct program *known[2] = {NULL, NULL};
    bool same = false;
    size_t left = study->count;
    for (struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++) {
        if (!pair->rows[REF] || !pair->rows[CMP])
            continue;
        const struct plan_benchmark *ref = pair->rows[REF]->benchmark;
        const struct plan_benchmark *cmp = pair->rows[CMP]->benchmark;
        if (!known[REF] || !known[CMP] || ref->program != known[REF] || cmp->program != known[CMP])
            same = programs_are_same(builds, ref->program, cmp->program);
        known[REF] = ref->program;
        known[CMP] = cmp->program;
        /* --pair may set two benchmarks of one program against each other. */
        pair->unchanged_code = same && ref->description - ref->program->description->benchmarks ==
                                           cmp->description - cmp->program->description->benchmarks;
        left -= pair->unchanged_code;
        study->settings.rule.table_rows -=
            pair->unchanged_code && study->settings.rule.table_rows > 1;
    }
    return left;
}

static bool can_be_planted(const struct ab *ab, const struct plan *plan, struct error *error)
{
    for (size_t i = 0; ab->planted > 0 && i < plan->benchmark_count; i++)
        if (plan->benchmarks[i].program->start.kind->visit_many)
            return FAIL(error, "--plant cannot reach into %s, %s",
                        plan->benchmarks[i].program->name,
                        plan->benchmarks[i].program->start.kind->name);
    return true;
}

/* Shards may each have built a revision at a path of their own, which changes its bytes. They agree
 * on what it was built from instead. */
static uint64_t hash_plan(const struct ab *ab, const struct side_source *side,
                          const struct plan *plan, uint64_t hash)
{
    struct arena *arena = ab->measuring.loop->arena;
    struct plan portable = *plan;
    portable.benchmarks =
        arena_copy(arena, plan->benchmarks, plan->benchmark_count, sizeof *plan->benchmarks);
    for (size_t i = 0; side->revision.identity && i < plan->benchmark_count; i++) {
        struct program *program =
            arena_copy(arena, plan->benchmarks[i].program, 1, sizeof *program);
        program->hash = hash_digits(arena, side->revision.identity);
        portable.benchmarks[i].program = program;
    }
    return measuring_hash(&ab->measuring, &portable, hash);
}

bool ab_plan(struct invocation *call, struct ab *ab, struct side_source *const sides[2],
             struct study *study, uint64_t *hash)
{
    struct arena *arena = call->arena;
    const struct compare_options *options = judging_resolve(ab->judging);
    const struct naming naming = {sides[REF]->is_one_program && sides[CMP]->is_one_program,
                                  options->pairs, options->pair_count};
    if (naming.any_program)
        select_both(arena, &ab->measuring.selection, sides);
    struct plan *plans = ARENA_NEW(arena, struct plan, 2);
    if (!ab_begin_study(call, ab, study) || !select_sides(call, ab, sides, plans))
        return false;
    for (int side = REF; side <= CMP; side++)
        if (!can_be_planted(ab, &plans[side], call->error) ||
            !measuring_expand(&ab->measuring, &plans[side], !ab->changed_only, call->error))
            return false;
    if (!match_plans(arena, plans, &naming, study, call->error))
        return false;
    if (mark_unchanged_code(ab, sides, study) &&
        (plan_needs_gpu(&plans[REF]) || plan_needs_gpu(&plans[CMP])) &&
        !machine_survey(&ab->measuring.loop->machine, call->error))
        return FAIL_WITHIN(call->error, "some code has changed, and there is no usable GPU");

    *hash = ab_settings_hash(arena, study);
    for (int side = REF; side <= CMP; side++)
        *hash = hash_plan(ab, sides[side], &plans[side], *hash);
    for (struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++) {
        const size_t partner = pair->rows[REF] ? pair->rows[REF]->index : SIZE_MAX;
        *hash = hash_bytes(*hash, &partner, sizeof partner);
        ab_set_budgets(options, pair);
    }
    return true;
}

enum exit_status ab_report(struct invocation *call, struct ab *ab, const struct result *result)
{
    const struct outputs *outputs = &ab->outputs;
    if (!outputs_save_json(outputs, result, call->error))
        return STATUS_UNABLE;
    /* With more shards than rows, some shards have nothing to judge. */
    if (!result->benchmark_count && !result->reference->benchmark_count)
        return outputs_save_empty_tables(outputs, call->error) ? STATUS_OK : STATUS_UNABLE;
    judging_set_outputs(ab->judging, outputs->paths[OUTPUT_MARKDOWN], outputs->paths[OUTPUT_CSV],
                        ab->measuring.loop->progress.quiet || outputs_use_stdout(outputs));
    return judge_and_print(call, ab->judging, NULL,
                           &(struct result_pair){.ref = result->reference, .cmp = result}, 1);
}

static const struct plan_row *row_to_measure(const void *item)
{
    const struct pair *pair = item;
    return pair->unchanged_code ? NULL : pair_row(pair);
}

static enum exit_status measure_and_judge(struct invocation *call, struct ab *ab,
                                          struct side_source *const sides[2])
{
    struct loop *loop = ab->measuring.loop;
    const double start = monotonic_seconds();
    struct study study;
    uint64_t hash = 0;
    if (!ab_plan(call, ab, sides, &study, &hash) ||
        !measuring_keep_shard(&ab->measuring, hash, study.pairs, sizeof *study.pairs, &study.count,
                              row_to_measure, call->error) ||
        !outputs_begin(&ab->outputs, &ab->measuring, call->error))
        return STATUS_UNABLE;
    ab_set_time_limit(ab, start);

    bool measured = study_run(&study, loop, call->error);
    loop_end(loop);
    enum exit_status status = interrupted() ? STATUS_INTERRUPTED : STATUS_UNABLE;
    if (measured) {
        const char *const labels[] = {sides[REF]->label, sides[CMP]->label};
        struct result *result = study_result(&study, loop, labels, (const char *const *)call->argv);
        ab_record_sides(call, ab, sides, result);
        if (ab->measuring.shard.count)
            result->shard = result->reference->shard = ab->measuring.shard;
        status = ab_report(call, ab, result);
    }
    /* After a mistake in the judging options, --resume judges again without measuring. */
    outputs_end(&ab->outputs, loop, status < STATUS_UNABLE || judging_has_reported(ab->judging),
                call->error);
    return status;
}

static enum exit_status run(struct invocation *call)
{
    struct ab ab = ab_defaults(call);
    const struct option_group groups[] = {
        AB_OPTION_GROUPS(ab), {"Shards", shard_options, &ab.measuring}, {0}};
    enum exit_status status = STATUS_UNABLE;
    call->default_policy = ab_default_policy;
    if (!outputs_parse_and_claim(call, groups, &ab.outputs, &status))
        return status;
    struct side_source *sides[2];
    if (ab_resolve_both(call, &ab, sides))
        status = measure_and_judge(call, &ab, sides);
    else if (sides[CMP]->revision.is_broken && git_is_bisecting())
        status = STATUS_CANNOT_BE_TESTED;
    loop_end(ab.measuring.loop);
    outputs_mention_earlier(&ab.outputs, call->arena, call->error);
    return status;
}

const struct command ab_command = {
    "ab", AB_OPERANDS, "Time your change against its base, or two builds against each other.", run};
