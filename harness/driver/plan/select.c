/* From -b and -a to a plan's benchmarks. */
#include "harness/driver/plan/plan.h"

#include <string.h>

struct selector {
    struct arena *arena;
    struct catalogue *catalogue;
    const struct selection *selection;
    struct plan *plan;
    bool strict;
    struct error *error;
};

/* Every name, where name_set_list would cut a long list short. */
static const char *joined(struct arena *arena, const struct name_set *names, const char *separator)
{
    const char *text = "";
    for (size_t i = 0; i < names->count; i++)
        text = arena_format(arena, "%s%s%s", text, i ? separator : "", names->names[i]);
    return text;
}

/* An -a must apply to at least one of the benchmarks from `first` on. */
static bool choice_is_known(const struct selector *selector, size_t first,
                            const struct axis_choice *choice)
{
    struct arena *arena = selector->arena;
    struct name_set axis_names = {0};
    struct name_set types = {0};
    bool found = false;
    for (size_t i = first; i < selector->plan->benchmark_count; i++) {
        struct axes *axes = &selector->plan->benchmarks[i].axes;
        const struct axis *axis = axes_find(axes, choice->name);
        found |= axis != NULL;
        for (size_t a = 0; a < axes->count; a++)
            name_set_add(arena, &axis_names, axes->items[a].name);
        for (size_t v = 0; axis && axis->kind == WM_AXIS_TYPE && v < axis->declared_count; v++)
            name_set_add(arena, &types, axis->declared[v]);
    }
    if (!found)
        return FAIL(selector->error, "unknown axis '%s'; the axes are: %s", choice->name,
                    joined(arena, &axis_names, ", "));
    for (size_t v = 0; types.count && v < choice->value_count; v++)
        if (name_set_find(&types, choice->values[v]) == NAME_ABSENT)
            return FAIL(selector->error, "unknown type '%s' for the axis %s; the types are: %s",
                        choice->values[v], choice->name, joined(arena, &types, ", "));
    return true;
}

static bool choices_are_known(const struct selector *selector, size_t first,
                              const struct axis_choices *choices)
{
    const struct plan *plan = selector->plan;
    size_t count = plan->benchmark_count - first;
    for (size_t i = 0; selector->strict && count && i < choices->count; i++)
        if (!choice_is_known(selector, first, &choices->items[i]))
            return FAIL_WITHIN(selector->error, "%s%s", plan->benchmarks[first].name,
                               count > 1 ? " and the others" : "");
    return true;
}

static bool apply_choices(const struct selector *selector, struct axes *axes,
                          const struct axis_choices *choices)
{
    for (size_t i = 0; i < choices->count; i++) {
        struct axis *axis = axes_find(axes, choices->items[i].name);
        if (axis && !axis_choose(selector->arena, axes, axis, &choices->items[i], selector->error))
            return false;
    }
    return true;
}

static const char *full_name(struct arena *arena, const struct program *program, size_t place)
{
    const char *own = program->description->benchmarks[place].name;
    return own ? arena_format(arena, "%s/%s", program->name, own) : program->name;
}

static bool add_benchmark(const struct selector *selector, struct program *program, size_t place,
                          const struct benchmark_choice *choice)
{
    struct arena *arena = selector->arena;
    struct plan *plan = selector->plan;
    const struct selection *selection = selector->selection;
    if (!program_identify(arena, &selector->catalogue->known, program, selector->error))
        return false;
    struct plan_benchmark *benchmark = ARENA_APPEND(arena, plan->benchmarks, plan->benchmark_count);
    struct axes *axes = &benchmark->axes;
    benchmark->program = program;
    benchmark->description = &program->description->benchmarks[place];
    benchmark->name = full_name(arena, program, place);
    if (selection->benchmark_count)
        benchmark->choice = (size_t)(choice - selection->benchmarks) + 1;
    if (!axes_declare(arena, benchmark->description, program->start.kind == &module_kind, axes,
                      selector->error))
        return FAIL_WITHIN(selector->error, "%s", program->start.path);
    return (apply_choices(selector, axes, &selection->common_axes) &&
            apply_choices(selector, axes, &choice->axes) &&
            axes_align(arena, axes, selector->error)) ||
           FAIL_WITHIN(selector->error, "%s", benchmark->name);
}

static bool add_matches(const struct selector *selector, const struct benchmark_choice *choice)
{
    struct arena *arena = selector->arena;
    const struct catalogue *catalogue = selector->catalogue;
    const char *prefix = arena_text_n(arena, choice->pattern, strcspn(choice->pattern, "/"));
    /* Listing a program's benchmarks means starting it, so if -b names a program, no other is
     * started. */
    const bool by_program = catalogue_has_match(catalogue, prefix);
    const size_t first = selector->plan->benchmark_count;
    struct name_set names = {0};
    /* As in NVBench, a number is a place in the list. */
    int64_t wanted = -1;
    if (!parse_integer(choice->pattern, &wanted))
        wanted = -1;
    int64_t place = 0;
    for (size_t p = 0; p < catalogue->count; p++) {
        struct program *program = &catalogue->programs[p];
        if (by_program && !whole_name_matches(prefix, program->name))
            continue;
        if (!program_describe(arena, program, selector->error))
            return false;
        for (size_t b = 0; b < program->description->benchmark_count; b++) {
            const char *name = full_name(arena, program, b);
            name_set_add(arena, &names, name);
            if ((place++ == wanted || benchmark_pattern_matches(choice->pattern, name)) &&
                !add_benchmark(selector, program, b, choice))
                return false;
        }
    }
    if (selector->strict && selector->plan->benchmark_count == first &&
        selector->selection->benchmark_count)
        return FAIL(selector->error,
                    "no benchmark matches '%s'; if it exists, build its Ninja target first. "
                    "These are built:\n  %s",
                    choice->pattern, joined(arena, &names, "\n  "));
    return choices_are_known(selector, first, &choice->axes);
}

bool plan_select(struct arena *arena, struct catalogue *catalogue,
                 const struct selection *selection, bool strict, struct plan *plan,
                 struct error *error)
{
    const struct selector selector = {arena, catalogue, selection, plan, strict, error};
    const struct benchmark_choice everything = {.pattern = "*"};
    *plan = (struct plan){0};
    if (!selection->benchmark_count && !add_matches(&selector, &everything))
        return false;
    for (size_t i = 0; i < selection->benchmark_count; i++)
        if (!add_matches(&selector, &selection->benchmarks[i]))
            return false;
    return choices_are_known(&selector, 0, &selection->common_axes);
}
