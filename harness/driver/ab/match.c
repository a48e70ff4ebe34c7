#include "harness/driver/ab/match.h"

#include "compare/name_pair.h"
#include "compare/row_key.h"

#include <string.h>

struct plan_matcher {
    struct arena scratch;
    const struct naming *naming;
    struct name_pair *pairs;
    struct name_set text_axes;
};

static const char *own_name(const struct plan_benchmark *benchmark)
{
    return benchmark->description->name ? benchmark->description->name : benchmark->name;
}

static struct name_set benchmark_names(struct arena *arena, const struct plan *plan)
{
    struct name_set names = {0};
    for (size_t i = 0; i < plan->benchmark_count; i++) {
        name_set_add(arena, &names, plan->benchmarks[i].name);
        name_set_add(arena, &names, own_name(&plan->benchmarks[i]));
    }
    return names;
}

/* What both sides' benchmarks must share: a name, or the --pair that names them. */
static const char *common_name(const struct plan_matcher *matcher, int side,
                               const struct plan_benchmark *benchmark)
{
    const struct naming *naming = matcher->naming;
    for (size_t i = 0; i < naming->pair_count; i++) {
        const char *name = side == REF ? matcher->pairs[i].ref : matcher->pairs[i].cmp;
        if (!strcmp(name, benchmark->name) || !strcmp(name, own_name(benchmark)))
            return naming->pairs[i];
    }
    if (!naming->any_program)
        return benchmark->name;
    return benchmark->description->name ? benchmark->description->name : "";
}

static const char *key_of(struct plan_matcher *matcher, int side, const struct plan_row *row)
{
    const struct result_row axes = {.axes = row->axes, .axis_count = row->axis_count};
    return arena_format(&matcher->scratch, "%d %s %s", row->device,
                        row_key(&matcher->scratch, &axes, &matcher->text_axes, NULL),
                        common_name(matcher, side, row->benchmark));
}

static void pair_rows(struct arena *arena, struct plan_matcher *matcher, const struct plan plans[2],
                      struct study *study)
{
    struct key_queues queues = key_queues_new(&matcher->scratch, plans[REF].row_count);
    for (size_t r = 0; r < plans[REF].row_count; r++)
        collect_text_axes(&matcher->scratch,
                          &(struct result_row){.axes = plans[REF].rows[r].axes,
                                               .axis_count = plans[REF].rows[r].axis_count},
                          &matcher->text_axes);
    for (size_t r = plans[REF].row_count; r--;)
        key_queues_push_front(&queues, key_of(matcher, REF, &plans[REF].rows[r]), r);
    for (size_t c = 0; c < plans[CMP].row_count; c++) {
        size_t r = key_queues_take(&queues, key_of(matcher, CMP, &plans[CMP].rows[c]));
        study->settings.rule.table_rows += r != NAME_ABSENT;
        study_add(arena, study, r != NAME_ABSENT ? &plans[REF].rows[r] : NULL, &plans[CMP].rows[c]);
    }
    for (size_t r = 0; r < plans[REF].row_count; r++)
        if (!queues.taken[r])
            study_add(arena, study, &plans[REF].rows[r], NULL);
}

static const char *example_row(struct arena *arena, const struct plan *plan)
{
    if (!plan->row_count)
        return "no rows";
    return arena_format(arena, "rows like %s on the %s", plan_row_label(arena, plan->rows),
                        plan->rows->device == NO_DEVICE ? "CPU" : "GPU");
}

bool match_plans(struct arena *arena, const struct plan plans[2], const struct naming *naming,
                 struct study *study, struct error *error)
{
    struct plan_matcher matcher = {.naming = naming,
                                   .pairs = ARENA_NEW(arena, struct name_pair, naming->pair_count)};
    struct name_set refs = benchmark_names(arena, &plans[REF]);
    struct name_set cmps = benchmark_names(arena, &plans[CMP]);
    if (!name_pairs_resolve(arena, naming->pairs, naming->pair_count, &refs, &cmps, matcher.pairs,
                            error))
        return false;
    pair_rows(arena, &matcher, plans, study);
    arena_free(&matcher.scratch);
    return study->settings.rule.table_rows ||
           FAIL(error, "nothing to compare: the reference has %s, and the candidate %s",
                example_row(arena, &plans[REF]), example_row(arena, &plans[CMP]));
}
