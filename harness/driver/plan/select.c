/* From -b and -a to a plan's benchmarks. */
#include "harness/driver/plan/plan.h"

#include "results/text/name_set.h"

struct selector {
    struct arena *arena;
    struct catalogue *catalogue;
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

/* A choice must mean something to at least one of the benchmarks from `first` on. */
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
    for (size_t i = 0; selector->strict && i < choices->count; i++)
        if (!choice_is_known(selector, first, &choices->items[i]))
            return false;
    return true;
}

static bool apply_choices(const struct selector *selector, struct axes *axes,
                          const struct axis_choices *choices)
{
    for (size_t i = 0; i < choices->count; i++) {
        struct axis *axis = axes_find(axes, choices->items[i].name);
        if (axis && !axis_choose(selector->arena, axis, &choices->items[i], selector->error))
            return false;
    }
    return true;
}

static bool add_benchmark(const struct selector *selector, struct module *module,
                          const struct axis_choices *common, const struct axis_choices *own)
{
    struct arena *arena = selector->arena;
    struct plan *plan = selector->plan;
    if (!module_inspect(arena, module, selector->error))
        return false;
    struct plan_benchmark *benchmark = ARENA_APPEND(arena, plan->benchmarks, plan->benchmark_count);
    struct axes *axes = &benchmark->axes;
    benchmark->module = module;
    benchmark->name = arena_text(arena, module->name);
    if (!axes_declare(arena, module->description, axes, selector->error))
        return FAIL_WITHIN(selector->error, "%s", module->path);
    return (apply_choices(selector, axes, common) && apply_choices(selector, axes, own) &&
            axes_align(arena, axes, selector->error)) ||
           FAIL_WITHIN(selector->error, "%s", module->name);
}

static bool unknown_benchmark(const struct selector *selector, const char *pattern)
{
    struct name_set names = {0};
    for (size_t i = 0; i < selector->catalogue->count; i++)
        name_set_add(selector->arena, &names, selector->catalogue->modules[i].name);
    return FAIL(selector->error,
                "no benchmark matches '%s'; if it exists, build its Ninja target first. "
                "These are built:\n  %s",
                pattern, joined(selector->arena, &names, "\n  "));
}

static bool add_matches(const struct selector *selector, const struct benchmark_choice *choice,
                        const struct axis_choices *common)
{
    size_t first = selector->plan->benchmark_count;
    /* As in NVBench, a number is a place in the list. */
    int64_t place = -1;
    if (!parse_integer(choice->pattern, &place))
        place = -1;
    for (size_t i = 0; i < selector->catalogue->count; i++) {
        struct module *module = &selector->catalogue->modules[i];
        if ((place == (int64_t)i || benchmark_pattern_matches(choice->pattern, module->name)) &&
            !add_benchmark(selector, module, common, &choice->axes))
            return false;
    }
    if (selector->strict && selector->plan->benchmark_count == first)
        return unknown_benchmark(selector, choice->pattern);
    return choices_are_known(selector, first, &choice->axes);
}

bool plan_select(struct arena *arena, struct catalogue *catalogue,
                 const struct selection *selection, bool strict, struct plan *plan,
                 struct error *error)
{
    const struct selector selector = {arena, catalogue, plan, strict, error};
    const struct benchmark_choice everything = {.pattern = "*"};
    *plan = (struct plan){0};
    if (!selection->benchmark_count &&
        !add_matches(&selector, &everything, &selection->common_axes))
        return false;
    for (size_t i = 0; i < selection->benchmark_count; i++)
        if (!add_matches(&selector, &selection->benchmarks[i], &selection->common_axes))
            return false;
    return choices_are_known(&selector, 0, &selection->common_axes);
}
