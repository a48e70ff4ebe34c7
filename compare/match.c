#include "compare/match.h"

#include "compare/notes.h"
#include "compare/row_key.h"

#include <string.h>

struct rows {
    const struct result_row **items;
    size_t count;
};

/* All rows of one name. NVBench lists a benchmark once for each -b that names it. */
struct row_group {
    const struct result_benchmark *benchmark;
    const char *title;
    struct rows rows;
    bool matched;
};

struct row_groups {
    struct name_set names;
    struct row_group *items;
    size_t count;
};

struct matcher {
    struct arena *arena;
    struct arena scratch;
    struct comparison *comparison;
    struct name_pair *pairs;
    size_t pair_count;
    const struct result_pair *files; /* those being matched */
    const struct name_pair *pair;    /* that which is being matched, or NULL */
};

static struct name_set benchmark_names(struct arena *arena, const struct comparison *comparison,
                                       bool of_ref)
{
    struct name_set names = {0};
    for (size_t i = 0; i < comparison->file_count; i++) {
        const struct result *result = of_ref ? comparison->files[i].ref : comparison->files[i].cmp;
        for (size_t k = 0; k < result->benchmark_count; k++) {
            name_set_add(arena, &names, result->benchmarks[k].name);
            name_set_add(arena, &names, benchmark_full_name(arena, &result->benchmarks[k]));
        }
    }
    return names;
}

const char *list_benchmarks(struct arena *arena, const struct comparison *comparison, bool of_ref)
{
    struct name_set names = benchmark_names(arena, comparison, of_ref);
    return name_set_list(arena, &names);
}

static bool resolve_pairs(struct matcher *matcher, struct error *error)
{
    struct arena *arena = &matcher->scratch;
    struct name_set refs = benchmark_names(arena, matcher->comparison, true);
    struct name_set cmps = benchmark_names(arena, matcher->comparison, false);
    matcher->pair_count = matcher->comparison->options->pair_count;
    matcher->pairs = name_pairs_resolve(matcher->arena, matcher->comparison->options->pairs,
                                        matcher->pair_count, &refs, &cmps, error);
    for (size_t i = 0; matcher->pairs && i < matcher->pair_count; i++)
        if (!matcher->pairs[i].ref && !matcher->pairs[i].is_stored)
            add_note(matcher->arena, matcher->comparison,
                     "%s: no row of the reference has the old name, so pair %s does nothing.",
                     matcher->pairs[i].origin, matcher->pairs[i].text);
    return matcher->pairs != NULL;
}

/* If each side has one executable, the benchmarks' own names decide, whatever the executables are
 * called. Among several executables, a benchmark needs its full name.
 */
static struct row_groups group_by_name(struct matcher *matcher, const struct result *result)
{
    struct arena *arena = &matcher->scratch;
    const bool several = result_has_several_executables(matcher->files->ref) ||
                         result_has_several_executables(matcher->files->cmp);
    struct row_groups groups = {.items =
                                    ARENA_NEW(arena, struct row_group, result->benchmark_count)};
    for (size_t i = 0; i < result->benchmark_count; i++) {
        const struct result_benchmark *benchmark = &result->benchmarks[i];
        const char *full = benchmark_full_name(matcher->arena, benchmark);
        size_t number = name_set_add(arena, &groups.names, several ? full : benchmark->name);
        if (number == groups.count)
            groups.items[groups.count++] = (struct row_group){
                .benchmark = benchmark,
                .title = several || files_are_paired(matcher->files) ? full : benchmark->name};
        struct rows *rows = &groups.items[number].rows;
        for (size_t k = 0; k < benchmark->row_count; k++)
            *ARENA_APPEND(arena, rows->items, rows->count) = &benchmark->rows[k];
    }
    return groups;
}

static struct row_group *find_group(const struct row_groups *groups, const char *name)
{
    size_t number = name_set_find(&groups->names, name);
    return number < groups->count ? &groups->items[number] : NULL;
}

/* A pair may give a benchmark's own name or its full name. `*found` is NULL if there is none. */
static bool find_named(struct matcher *matcher, const struct row_groups *groups, const char *name,
                       struct row_group **found, struct error *error)
{
    *found = NULL;
    for (struct row_group *each = groups->items; each < groups->items + groups->count; each++) {
        if (strcmp(name, each->benchmark->name) != 0 &&
            strcmp(name, benchmark_full_name(&matcher->scratch, each->benchmark)) != 0)
            continue;
        if (*found && name_pair_is_ambiguous(matcher->pair, (*found)->title, each->title, error))
            return false;
        *found = each;
    }
    return true;
}

/* The group's rows on the device with the lowest id above *last, which it updates. */
static struct rows next_device(struct arena *arena, const struct row_group *group, int64_t *last)
{
    struct rows rows = {0};
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; group && i < group->rows.count; i++)
        if (group->rows.items[i]->device > *last && group->rows.items[i]->device < lowest)
            lowest = group->rows.items[i]->device;
    for (size_t i = 0; group && i < group->rows.count; i++)
        if (group->rows.items[i]->device == lowest)
            *ARENA_APPEND(arena, rows.items, rows.count) = group->rows.items[i];
    *last = lowest;
    return rows;
}

static void add_row(struct compared_table *table, const struct result_row *ref,
                    const struct result_row *cmp)
{
    table->rows[table->row_count++] =
        (struct compared_row){.named = cmp ? cmp : ref, .ref.row = ref, .cmp.row = cmp};
}

static const char *key_of(struct arena *arena, const struct compared_table *table,
                          const struct result_row *row, const struct name_set *text_axes)
{
    const struct result_row axes = name_pair_axes(arena, table->pair, row);
    return row_key(arena, &axes, text_axes, NULL);
}

/* In the candidate's order, then what it lacks. Rows with equal keys pair in order. */
static void match_rows(struct compared_table *table, struct rows refs, struct rows cmps)
{
    struct arena scratch = {0};
    struct name_set text_axes = {0};
    collect_text_axes_of_side(&scratch, refs.items, refs.count, &text_axes);
    collect_text_axes_of_side(&scratch, cmps.items, cmps.count, &text_axes);
    struct key_queues queues = key_queues_new(&scratch, refs.count);
    for (size_t i = refs.count; i--;)
        key_queues_push_front(&queues, key_of(&scratch, table, refs.items[i], &text_axes), i);
    for (size_t i = 0; i < cmps.count; i++) {
        size_t place = key_queues_take(&queues, key_of(&scratch, table, cmps.items[i], &text_axes));
        add_row(table, place < refs.count ? refs.items[place] : NULL, cmps.items[i]);
    }
    for (size_t i = 0; i < refs.count; i++)
        if (!queues.taken[i])
            add_row(table, refs.items[i], NULL);
    arena_free(&scratch);
}

/* Either may be NULL. */
static const char *versus(struct arena *arena, const char *ref, const char *cmp)
{
    if (ref && cmp && strcmp(ref, cmp) != 0)
        return arena_format(arena, "%s vs. %s", ref, cmp);
    return ref ? ref : cmp;
}

static void add_table(struct matcher *matcher, const struct row_group *ref, struct rows refs,
                      const struct row_group *cmp, struct rows cmps)
{
    struct arena *arena = matcher->arena;
    const struct result_pair *files = matcher->files;
    struct compared_table *table =
        ARENA_APPEND(arena, matcher->comparison->tables, matcher->comparison->table_count);
    table->files = files;
    table->pair = matcher->pair;
    table->ref = ref ? ref->benchmark : NULL;
    table->cmp = cmp ? cmp->benchmark : NULL;
    table->title = versus(arena, ref ? ref->title : NULL, cmp ? cmp->title : NULL);
    table->ref_device = refs.count ? result_find_device(files->ref, refs.items[0]->device) : NULL;
    table->cmp_device = cmps.count ? result_find_device(files->cmp, cmps.items[0]->device) : NULL;
    table->device_title = versus(arena, refs.count ? device_label(arena, table->ref_device) : NULL,
                                 cmps.count ? device_label(arena, table->cmp_device) : NULL);
    table->rows = ARENA_NEW(arena, struct compared_row, refs.count + cmps.count);
    match_rows(table, refs, cmps);
}

/* Devices pair by their position among those that the benchmark ran on. */
static void match_groups(struct matcher *matcher, struct row_group *ref, struct row_group *cmp)
{
    int64_t ref_device = INT64_MIN;
    int64_t cmp_device = INT64_MIN;
    if (ref)
        ref->matched = true;
    if (cmp)
        cmp->matched = true;
    for (;;) {
        struct rows refs = next_device(&matcher->scratch, ref, &ref_device);
        struct rows cmps = next_device(&matcher->scratch, cmp, &cmp_device);
        if (!refs.count && !cmps.count)
            return;
        add_table(matcher, ref, refs, cmp, cmps);
    }
}

static const char *place_key(struct arena *arena, const struct result_row *row)
{
    return arena_format(arena, "%zu", row->plan_index);
}

/* `ab` may have timed two names against each other with no stored pair to say so: those of two
 * named programs, or of a --pair in release 0.2.0. Their rows share places in the plan, which those
 * of a removed and an added benchmark do not. */
static void match_by_plan(struct matcher *matcher, const struct row_groups *refs,
                          const struct row_groups *cmps)
{
    struct arena *arena = &matcher->scratch;
    struct name_set places = {0};
    struct row_group **owners = NULL;
    size_t owner_count = 0;
    for (size_t i = 0; i < refs->count; i++) {
        struct row_group *ref = &refs->items[i];
        if (ref->matched || find_group(cmps, refs->names.names[i]))
            continue;
        for (size_t k = 0; k < ref->rows.count; k++)
            if (name_set_add(arena, &places, place_key(arena, ref->rows.items[k])) == owner_count)
                *ARENA_APPEND(arena, owners, owner_count) = ref;
    }
    for (size_t i = 0; owner_count && i < cmps->count; i++) {
        struct row_group *cmp = &cmps->items[i];
        for (size_t k = 0; k < cmp->rows.count && !cmp->matched; k++) {
            const size_t place = name_set_find(&places, place_key(arena, cmp->rows.items[k]));
            if (place < owner_count)
                match_groups(matcher, owners[place], cmp);
        }
    }
}

static bool match_named(struct matcher *matcher, const struct row_groups *refs,
                        const struct row_groups *cmps, struct error *error)
{
    struct row_group *ref = NULL;
    struct row_group *cmp = NULL;
    if (!find_named(matcher, refs, matcher->pair->ref, &ref, error) ||
        !find_named(matcher, cmps, matcher->pair->cmp, &cmp, error))
        return false;
    if (ref && cmp && ref->benchmark == cmp->benchmark)
        return FAIL(error, "--pair %s sets a benchmark against itself, which can never fail",
                    matcher->pair->text);
    if (ref)
        match_groups(matcher, ref, cmp);
    return true;
}

static bool match_pair_of_files(struct matcher *matcher, struct error *error)
{
    const struct result_pair *files = matcher->files;
    struct row_groups refs = group_by_name(matcher, files->ref);
    struct row_groups cmps = group_by_name(matcher, files->cmp);
    for (size_t i = 0; i < matcher->pair_count; i++) {
        matcher->pair = &matcher->pairs[i];
        if (matcher->pair->ref && !match_named(matcher, &refs, &cmps, error))
            return false;
    }
    matcher->pair = NULL;
    if (matcher->pair_count && files->ref == files->cmp)
        return true;
    if (files_are_paired(files))
        match_by_plan(matcher, &refs, &cmps);
    for (size_t i = 0; i < refs.count; i++)
        if (!refs.items[i].matched)
            match_groups(matcher, &refs.items[i], find_group(&cmps, refs.names.names[i]));
    for (size_t i = 0; i < cmps.count; i++)
        if (!cmps.items[i].matched)
            match_groups(matcher, find_group(&refs, cmps.names.names[i]), &cmps.items[i]);
    return true;
}

bool match_files(struct arena *arena, struct comparison *comparison, struct error *error)
{
    struct matcher matcher = {.arena = arena, .comparison = comparison};
    bool resolved = resolve_pairs(&matcher, error);
    for (size_t i = 0; resolved && i < comparison->file_count; i++) {
        matcher.files = &comparison->files[i];
        resolved = match_pair_of_files(&matcher, error);
    }
    arena_free(&matcher.scratch);
    return resolved;
}
