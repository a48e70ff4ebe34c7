#include "harness/ab/match.h"

#include "harness/plan/fingerprint.h"

#include <string.h>

/* A sum, so that the order of the axes does not count. */
static uint64_t row_key(struct arena *arena, const struct plan_row *row, bool any_name)
{
    uint64_t key = fingerprint_text((uint64_t)row->device, any_name ? "" : row->benchmark->name);
    for (const struct axis_value *axis = row->axes; axis < row->axes + row->axis_count; axis++) {
        const char *name = arena_text_n(arena, axis->name, axis_name_length(axis->name));
        key += scramble(fingerprint_text(fingerprint_text(0, name), axis->text));
    }
    return key;
}

/* A process loads one library of each name. If the sides need different ones, both would run
 * whichever came first, and any difference would vanish. */
static bool libraries_can_coexist(struct arena *arena, const struct module *ref,
                                  const struct module *cmp, struct error *error)
{
    for (size_t r = 0; r < ref->description->library_count; r++) {
        for (size_t c = 0; c < cmp->description->library_count; c++) {
            const char *one = ref->description->libraries[r];
            const char *other = cmp->description->libraries[c];
            if (!strcmp(one, other) || strcmp(basename(one), basename(other)) != 0)
                continue;
            const char *one_hash = fingerprint_file(arena, one);
            const char *other_hash = fingerprint_file(arena, other);
            if (!one_hash || !other_hash || strcmp(one_hash, other_hash) != 0)
                return FAIL(error,
                            "the sides need different libraries of one name, %s and %s, and a "
                            "process can load only one; link it into the modules statically, or "
                            "use run and compare",
                            one, other);
        }
    }
    return true;
}

static bool check_libraries(struct arena *arena, const struct study *study, struct error *error)
{
    const struct module *checked = NULL;
    for (const struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++) {
        if (!pair->rows[REF] || !pair->rows[CMP] || pair->rows[CMP]->benchmark->module == checked)
            continue;
        checked = pair->rows[CMP]->benchmark->module;
        if (!libraries_can_coexist(arena, pair->rows[REF]->benchmark->module, checked, error))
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

bool match_plans(struct arena *arena, const struct plan plans[2], bool any_name,
                 struct study *study, struct error *error)
{
    const size_t ref_count = plans[REF].row_count;
    uint64_t *keys = ARENA_NEW(arena, uint64_t, ref_count);
    bool *taken = ARENA_NEW(arena, bool, ref_count + 1);
    for (size_t i = 0; i < ref_count; i++)
        keys[i] = row_key(arena, &plans[REF].rows[i], any_name);

    size_t first_free = 0;
    for (size_t c = 0; c < plans[CMP].row_count; c++) {
        uint64_t key = row_key(arena, &plans[CMP].rows[c], any_name);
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
    return check_libraries(arena, study, error);
}
