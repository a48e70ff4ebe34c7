#include "harness/driver/ab/match.h"

#include "compare/advice.h"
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

static bool is_named(const struct name_pair *pair, int side, const struct plan_benchmark *benchmark)
{
    const char *name = side == REF ? pair->ref : pair->cmp;
    return name && (!strcmp(name, benchmark->name) || !strcmp(name, own_name(benchmark)));
}

static bool names_one_benchmark(const struct name_pair *pair, int side, const struct plan *plan,
                                struct error *error)
{
    const struct plan_benchmark *found = NULL;
    for (const struct plan_benchmark *each = plan->benchmarks;
         each < plan->benchmarks + plan->benchmark_count; each++) {
        if (!is_named(pair, side, each))
            continue;
        if (found && name_pair_is_ambiguous(pair, found->name, each->name, error))
            return false;
        found = each;
    }
    return true;
}

/* What both sides' benchmarks must share where no --pair names them. */
static const char *common_name(const struct naming *naming, const struct plan_benchmark *benchmark)
{
    if (!naming->any_program)
        return benchmark->name;
    return benchmark->description->name ? benchmark->description->name : "";
}

static struct result_row axes_of(const struct plan_row *row)
{
    return (struct result_row){.axes = row->axes, .axis_count = row->axis_count};
}

static const char *key_of(struct plan_matcher *matcher, int side, const struct plan_row *row)
{
    const struct name_pair *pair = NULL;
    for (size_t i = matcher->naming->pair_count; i--;)
        if (is_named(&matcher->pairs[i], side, row->benchmark))
            pair = &matcher->pairs[i];
    const struct result_row own = axes_of(row);
    const struct result_row axes = name_pair_axes(&matcher->scratch, pair, &own);
    return arena_format(&matcher->scratch, "%d %s %s", row->device,
                        row_key(&matcher->scratch, &axes, &matcher->text_axes, NULL),
                        pair ? pair->text : common_name(matcher->naming, row->benchmark));
}

static void pair_rows(struct arena *arena, struct plan_matcher *matcher, const struct plan plans[2],
                      struct study *study)
{
    struct key_queues queues = key_queues_new(&matcher->scratch, plans[REF].row_count);
    for (int side = REF; side <= CMP; side++) {
        for (size_t r = 0; r < plans[side].row_count; r++) {
            const struct result_row axes = axes_of(&plans[side].rows[r]);
            collect_text_axes(&matcher->scratch, &axes, &matcher->text_axes);
        }
    }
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

/* One line gets the run started, and its report then gives those for the other benchmarks. */
static const char *advice(struct arena *arena, const struct plan plans[2])
{
    if (!plans[REF].row_count || !plans[CMP].row_count)
        return "";
    const struct plan_row *ref = plans[REF].rows;
    const struct plan_row *cmp = plans[CMP].rows;
    for (size_t r = plans[CMP].row_count; r--;)
        if (!strcmp(plans[CMP].rows[r].benchmark->name, ref->benchmark->name))
            cmp = &plans[CMP].rows[r];
    const struct result_row axes[] = {axes_of(ref), axes_of(cmp)};
    const char *line =
        name_pair_line(arena, ref->benchmark->name, &axes[REF], cmp->benchmark->name, &axes[CMP]);
    return line && ref->device == cmp->device
               ? arena_format(arena, "\n" POLICY_LINES_PURPOSE "\n%s", line)
               : "";
}

bool match_plans(struct arena *arena, const struct plan plans[2], const struct naming *naming,
                 struct study *study, struct error *error)
{
    struct name_set refs = benchmark_names(arena, &plans[REF]);
    struct name_set cmps = benchmark_names(arena, &plans[CMP]);
    struct plan_matcher matcher = {
        .naming = naming,
        .pairs = name_pairs_resolve(arena, naming->pairs, naming->pair_count, &refs, &cmps, error)};
    if (!matcher.pairs)
        return false;
    for (size_t i = 0; i < naming->pair_count; i++)
        for (int side = REF; side <= CMP; side++)
            if (!names_one_benchmark(&matcher.pairs[i], side, &plans[side], error))
                return false;
    pair_rows(arena, &matcher, plans, study);
    arena_free(&matcher.scratch);
    return study->settings.rule.table_rows ||
           FAIL(error, "nothing to compare: the reference has %s, and the candidate %s%s",
                example_row(arena, &plans[REF]), example_row(arena, &plans[CMP]),
                advice(arena, plans));
}
