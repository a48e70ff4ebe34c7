#include "harness/driver/ab/match.h"

#include "compare/name_pair.h"
#include "harness/driver/plan/coexistence.h"
#include "harness/driver/plan/fingerprint.h"

#include <string.h>

static struct name_set benchmark_names(struct arena *arena, const struct plan *plan)
{
    struct name_set names = {0};
    for (size_t i = 0; i < plan->benchmark_count; i++)
        name_set_add(arena, &names, plan->benchmarks[i].name);
    return names;
}

/* What both sides' benchmarks must share: a name, or the --pair that names them. */
static const char *common_name(const struct naming *naming, const struct name_pair *pairs, int side,
                               const char *name)
{
    if (naming->any_name)
        return "";
    for (size_t i = 0; i < naming->pair_count; i++)
        if (!strcmp(side == REF ? pairs[i].ref : pairs[i].cmp, name))
            return naming->pairs[i];
    return name;
}

/* A sum, so that the order of the axes does not count. */
static uint64_t row_key(struct arena *arena, const struct plan_row *row,
                        const struct naming *naming, const struct name_pair *pairs, int side)
{
    uint64_t key = fingerprint_text((uint64_t)row->device,
                                    common_name(naming, pairs, side, row->benchmark->name));
    for (const struct axis_value *axis = row->axes; axis < row->axes + row->axis_count; axis++) {
        const char *name = arena_text_n(arena, axis->name, axis_name_length(axis->name));
        key += scramble(fingerprint_text(fingerprint_text(0, name), axis->text));
    }
    return key;
}

static bool check_modules(struct arena *arena, const struct study *study, struct error *error)
{
    const struct module *checked = NULL;
    for (const struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++) {
        if (!pair->rows[REF] || !pair->rows[CMP] || pair->rows[CMP]->benchmark->module == checked)
            continue;
        checked = pair->rows[CMP]->benchmark->module;
        if (!modules_can_coexist(arena, pair->rows[REF]->benchmark->module, checked, error))
            return false;
    }
    return true;
}

static void add_pair(struct arena *arena, struct study *study, const struct plan_row *ref,
                     const struct plan_row *cmp)
{
    struct pair pair = {.rows = {ref, cmp}, .index = study->count};
    *ARENA_APPEND(arena, study->pairs, study->count) = pair;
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
    struct name_pair *pairs = ARENA_NEW(arena, struct name_pair, naming->pair_count);
    struct name_set refs = benchmark_names(arena, &plans[REF]);
    struct name_set cmps = benchmark_names(arena, &plans[CMP]);
    if (!name_pairs_resolve(arena, naming->pairs, naming->pair_count, &refs, &cmps, pairs, error))
        return false;

    const size_t ref_count = plans[REF].row_count;
    uint64_t *keys = ARENA_NEW(arena, uint64_t, ref_count);
    bool *taken = ARENA_NEW(arena, bool, ref_count + 1);
    for (size_t i = 0; i < ref_count; i++)
        keys[i] = row_key(arena, &plans[REF].rows[i], naming, pairs, REF);

    size_t first_free = 0;
    for (size_t c = 0; c < plans[CMP].row_count; c++) {
        uint64_t key = row_key(arena, &plans[CMP].rows[c], naming, pairs, CMP);
        size_t r = first_free;
        while (r < ref_count && (taken[r] || keys[r] != key))
            r++;
        bool found = r < ref_count;
        taken[r] = found;
        study->rule.table_rows += found;
        add_pair(arena, study, found ? &plans[REF].rows[r] : NULL, &plans[CMP].rows[c]);
        while (taken[first_free])
            first_free++;
    }
    for (size_t r = 0; r < ref_count; r++)
        if (!taken[r])
            add_pair(arena, study, &plans[REF].rows[r], NULL);
    if (!study->rule.table_rows)
        return FAIL(error, "nothing to compare: the reference has %s, and the candidate %s",
                    example_row(arena, &plans[REF]), example_row(arena, &plans[CMP]));
    return check_modules(arena, study, error);
}
