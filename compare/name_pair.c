#include "compare/name_pair.h"

#include "results/support/selection.h"

#include <string.h>

/* Takes "@AXIS=VALUE" any number of times. */
static bool read_axes(struct arena *arena, const char *text, struct name_pair *pair)
{
    pair->axes = NULL;
    pair->axis_count = 0;
    for (char *rest = *text ? arena_text(arena, text + 1) : NULL; rest;) {
        char *value = strsep(&rest, "@");
        const char *name = strsep(&value, "=");
        if (!value || !*name)
            return false;
        *ARENA_APPEND(arena, pair->axes, pair->axis_count) =
            (struct axis_value){.name = name, .text = value};
    }
    return true;
}

/* A name may itself hold '@', so each is tried, from the last. */
static bool read_candidate(struct arena *arena, const char *text, const struct name_set *cmps,
                           struct name_pair *pair)
{
    for (const char *end = text + strlen(text); end;
         end = memrchr(text, '@', (size_t)(end - text))) {
        pair->cmp = arena_text_n(arena, text, (size_t)(end - text));
        if (name_set_find(cmps, pair->cmp) != NAME_ABSENT && read_axes(arena, end, pair))
            return true;
    }
    return false;
}

static const char *option_label(struct arena *arena, const struct name_pair *pair)
{
    return pair->origin ? arena_format(arena, "%s: pair %s", pair->origin, pair->text)
                        : arena_format(arena, "--pair %s", pair->text);
}

static bool resolve(struct arena *arena, const struct name_set *refs, const struct name_set *cmps,
                    struct name_pair *pair, struct error *error)
{
    bool has_ref = false;
    /* A name may itself hold '=', so each is tried. */
    for (const char *sign = strchr(pair->text, '='); sign; sign = strchr(sign + 1, '=')) {
        pair->ref = arena_text_n(arena, pair->text, (size_t)(sign - pair->text));
        if (name_set_find(refs, pair->ref) == NAME_ABSENT)
            continue;
        if (read_candidate(arena, sign + 1, cmps, pair))
            return true;
        has_ref = true;
    }
    pair->ref = pair->cmp = NULL;
    return pair->is_stored || (pair->origin && !has_ref) ||
           FAIL(error, "%s: the %s has no such benchmark; it has %s", option_label(arena, pair),
                has_ref ? "candidate" : "reference", name_set_list(arena, has_ref ? cmps : refs));
}

struct name_pair *name_pairs_resolve(struct arena *arena, const struct name_pair *pairs,
                                     size_t count, const struct name_set *refs,
                                     const struct name_set *cmps, struct error *error)
{
    struct name_pair *resolved = ARENA_NEW(arena, struct name_pair, count + 1);
    for (size_t i = 0; i < count; i++) {
        resolved[i] = pairs[i];
        if (!resolve(arena, refs, cmps, &resolved[i], error))
            return NULL;
    }
    return resolved;
}

bool name_pair_is_ambiguous(const struct name_pair *pair, const char *one, const char *other,
                            struct error *error)
{
    if (!strcmp(one, other))
        return false;
    error_set(error, "--pair %s could mean %s or %s; give the full name", pair->text, one, other);
    return true;
}

struct result_row name_pair_axes(struct arena *arena, const struct name_pair *pair,
                                 const struct result_row *row)
{
    if (!pair || !pair->axis_count)
        return *row;
    struct result_row all = {0};
    for (size_t i = 0; i < row->axis_count; i++)
        *ARENA_APPEND(arena, all.axes, all.axis_count) = row->axes[i];
    for (size_t i = 0; i < pair->axis_count; i++)
        if (!row_axis(&all, pair->axes[i].name))
            *ARENA_APPEND(arena, all.axes, all.axis_count) = pair->axes[i];
    return all;
}

/* "@AXIS=VALUE" for each axis that only `row` has. */
static const char *own_axes(struct arena *arena, const struct result_row *row,
                            const struct result_row *other)
{
    const char *text = "";
    for (const struct axis_value *axis = row->axes; axis < row->axes + row->axis_count; axis++)
        if (!row_axis(other, axis->name))
            text = arena_format(arena, "%s@%.*s=%s", text, (int)axis_name_length(axis->name),
                                axis->name, axis_value_label(arena, axis));
    return text;
}

const char *name_pair_line(struct arena *arena, const char *ref_name, const struct result_row *ref,
                           const char *cmp_name, const struct result_row *cmp)
{
    const char *removed = own_axes(arena, ref, cmp);
    const char *added = own_axes(arena, cmp, ref);
    if ((*removed && *added) || (!*removed && !*added && !strcmp(ref_name, cmp_name)))
        return NULL;
    return arena_format(arena, "pair %s=%s%s%s", ref_name, cmp_name, removed, added);
}
