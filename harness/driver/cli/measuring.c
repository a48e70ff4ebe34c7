#include "harness/driver/cli/measuring.h"

#include "harness/driver/code/hash.h"
#include "harness/driver/process/tool.h"
#include "results/read.h"

#include <inttypes.h>
#include <string.h>

struct measuring measuring_defaults(struct arena *arena)
{
    return (struct measuring){.selection = {.arena = arena},
                              .loop = loop_new(arena),
                              .suite_options = {.arena = arena},
                              .pythons = {.arena = arena}};
}

const char *measuring_python(const struct measuring *measuring, int side)
{
    const char *const *given = measuring->pythons.words;
    return given ? given[side == CMP && given[1]] : NULL;
}

bool measuring_resolve(const struct invocation *call, struct measuring *measuring)
{
    struct sampling *common = &measuring->loop->sampling;
    struct sampling of_choice = *common;
    struct named_texts *scope = measuring->scopes =
        ARENA_NEW(call->arena, struct named_texts, measuring->selection.benchmark_count + 1);
    for (const struct named_text *option = call->given.items;
         option < call->given.items + call->given.count; option++) {
        if (measuring->suite_words && !strcmp(option->name, "benchmark")) {
            of_choice = *common;
            of_choice.criterion_is_chosen = false;
            scope++;
        }
        if (!sampling_find(option->name))
            continue;
        if (!sampling_set(scope == measuring->scopes ? common : &of_choice, option->name,
                          option->text, call->error))
            return FAIL_WITHIN(call->error, "--%s", option->name);
        *ARENA_APPEND(call->arena, scope->items, scope->count) = *option;
    }
    return true;
}

static bool choose_devices(const struct measuring *measuring, int devices[MAX_GPUS], size_t *count,
                           struct error *error)
{
    struct arena *arena = measuring->loop->arena;
    size_t present = measuring->loop->machine.survey.count;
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

bool measuring_expand(struct measuring *measuring, struct plan *plan, bool measures,
                      struct error *error)
{
    int devices[MAX_GPUS] = {NO_DEVICE};
    size_t count = 1;
    struct error cause;
    if (plan_needs_gpu(plan)) {
        bool found = machine_survey(&measuring->loop->machine, &cause);
        if (!found && (measures || measuring->devices))
            return FAIL(error, "no usable GPU, which some of these benchmarks need: %s",
                        cause.text);
        if (found && !choose_devices(measuring, devices, &count, error))
            return false;
    }
    return plan_expand(measuring->loop->arena, plan, devices, count, error);
}

bool measuring_select_in(const struct measuring *measuring, struct catalogue *catalogue,
                         bool strict, struct plan *plan, struct error *error)
{
    struct arena *arena = measuring->loop->arena;
    catalogue_use_python(catalogue, measuring_python(measuring, REF), NULL);
    for (struct program *each = catalogue->programs; each < catalogue->programs + catalogue->count;
         each++) {
        each->start.words = measuring->suite_words ? measuring->suite_words
                                                   : words_join(arena, WORDS(each->start.path),
                                                                measuring->suite_options.words);
    }
    if (!plan_select(arena, catalogue, &measuring->selection, strict, plan, error))
        return false;
    for (struct plan_benchmark *each = plan->benchmarks;
         each < plan->benchmarks + plan->benchmark_count; each++) {
        const struct named_texts scopes[] = {measuring->scopes[0],
                                             each->choice ? measuring->scopes[each->choice]
                                                          : (struct named_texts){0}};
        for (size_t s = 0; s < COUNT_OF(scopes); s++)
            for (size_t i = 0; i < scopes[s].count; i++)
                *ARENA_APPEND(arena, each->options.items, each->options.count) = scopes[s].items[i];
    }
    return true;
}

bool measuring_select(const struct invocation *call, struct measuring *measuring, struct plan *plan)
{
    struct catalogue catalogue;
    struct error foreign;
    if (!measuring_resolve(call, measuring) ||
        !catalogue_find(call->arena, (const char *const *)call->operands, call->operand_count,
                        &catalogue, call->error) ||
        !measuring_select_in(measuring, &catalogue, true, plan, call->error))
        return false;
    if (!catalogue_libraries_are_own(&catalogue, &foreign))
        loop_note(measuring->loop, "Check the build: %s.", foreign.text);
    return true;
}

bool measuring_plan(const struct invocation *call, struct measuring *measuring, struct plan *plan)
{
    return measuring_select(call, measuring, plan) &&
           measuring_expand(measuring, plan, true, call->error) &&
           (plan->row_count || (measuring->suite_words && !plan->benchmark_count) ||
            FAIL(call->error, "the axis values given leave no row to measure"));
}

uint64_t measuring_hash(const struct measuring *measuring, const struct plan *plan, uint64_t hash)
{
    for (const struct plan_benchmark *each = plan->benchmarks;
         each < plan->benchmarks + plan->benchmark_count; each++) {
        hash = hash_text(hash, each->program->hash);
        for (const char *const *word = each->program->start.words + 1;
             *word && !measuring->suite_words; word++)
            hash = hash_text(hash, *word);
        for (const struct named_text *option = each->options.items;
             option < each->options.items + each->options.count; option++)
            hash = hash_text(hash_text(hash, option->name), option->text ? option->text : "");
    }
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        struct arena scratch = {0};
        hash = hash_text(hash, plan_row_label(&scratch, row));
        arena_free(&scratch);
        if (row->device != NO_DEVICE)
            hash = hash_text(hash, measuring->loop->machine.survey.gpus[row->device].name);
    }
    return hash;
}

bool measuring_keep_shard(struct measuring *measuring, uint64_t hash, void *items, size_t size,
                          size_t *count, const struct plan_row *(*row_at)(const void *item),
                          struct error *error)
{
    struct arena *arena = measuring->loop->arena;
    struct known_costs known = {0};
    if (measuring->balance) {
        const struct result *earlier = result_load(arena, measuring->balance, error);
        if (!earlier)
            return false;
        costs_learn(arena, &known, earlier);
        if (!known.count)
            return FAIL(error, "--balance-by: %s does not say how long its rows took",
                        measuring->balance);
    }
    double *costs = ARENA_NEW(arena, double, *count);
    for (size_t i = 0; i < *count; i++) {
        const struct plan_row *row = row_at((char *)items + i * size);
        costs[i] = row ? row_cost(&known, row) : 0;
    }
    measuring->shard.plan_rows = *count;
    measuring->shard.plan_hash =
        hash_digits(arena, hash_bytes(hash, costs, *count * sizeof *costs));
    if (measuring->shard.count)
        *count = keep_shard(arena, items, size, costs, *count, &measuring->shard);
    return true;
}
