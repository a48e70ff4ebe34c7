#include "compare/budget.h"

#include "compare/filter.h"
#include "compare/notes.h"
#include "results/text/name_set.h"

#include <string.h>

bool budget_parse(struct arena *arena, const char *text, struct budget *budget, struct error *error)
{
    struct selection conditions = {.arena = arena};
    char *rest = arena_text(arena, text);
    char *percent = strsep(&rest, "@");
    *budget = (struct budget){.text = text};
    char *colon = strrchr(percent, ':');
    if (colon) {
        *colon = '\0';
        budget->metric = percent;
        percent = colon + 1;
    }
    if (*percent && percent[strlen(percent) - 1] == '%')
        percent[strlen(percent) - 1] = '\0';
    if (!parse_real(percent, &budget->limit) || budget->limit < 0)
        return FAIL(error, "'%s' is not a percentage of at least 0", percent);
    budget->limit /= 100;
    while (rest) {
        const char *condition = strsep(&rest, "@");
        if (strchr(condition, '=')) {
            if (!selection_add_axis(&conditions, condition, error))
                return false;
        } else if (budget->benchmark || !*condition) {
            return FAIL(error, "'%s': expected [METRIC:]PERCENT[@BENCHMARK][@AXIS=VALUES]...",
                        text);
        } else {
            budget->benchmark = condition;
        }
    }
    budget->axes = conditions.common_axes;
    return true;
}

static bool covers(const struct budget *budget, const struct compared_table *table,
                   const struct result_row *row)
{
    for (size_t i = 0; i < budget->axes.count; i++)
        if (!row_matches(row, &budget->axes.items[i]))
            return false;
    return (!budget->metric || metric_is_called(table->metric, budget->metric)) &&
           (!budget->benchmark || table_matches(table, budget->benchmark));
}

static size_t rank(const struct budget *budget)
{
    return (budget->reason ? SIZE_MAX / 2 : 0) + budget->axes.count + (budget->benchmark != NULL) +
           (budget->metric != NULL);
}

const struct budget *budget_for(const struct compare_options *options,
                                const struct compared_table *table, const struct result_row *row)
{
    const struct budget *found = NULL;
    for (size_t i = 0; i < options->budget_count; i++) {
        const struct budget *budget = &options->budgets[i];
        if ((!found || rank(budget) >= rank(found)) && covers(budget, table, row))
            found = budget;
    }
    return found;
}

const struct budget *removal_for(const struct compare_options *options,
                                 const struct compared_table *table, const struct result_row *row)
{
    for (size_t i = 0; i < options->removal_count; i++)
        if (covers(&options->removals[i], table, row))
            return &options->removals[i];
    return NULL;
}

const char *budget_label(struct arena *arena, const struct budget *budget)
{
    const char *label = arena_format(arena, "the budget of %g%%", 100 * budget->limit);
    if (budget->origin)
        label = arena_format(arena, "%s in %s", label, budget->origin);
    return budget->reason ? arena_format(arena, "%s, accepted because %s", label, budget->reason)
                          : label;
}

bool is_over_budget(const struct budget *budget, double diff)
{
    return budget && decide((struct estimate){diff, diff, diff}, budget->limit, 0) == DECISION_OVER;
}

/* A GPU row that lacks its device time fails by itself, with the reason. */
static bool lacks_metric(const struct result_row *row, const struct metric *metric)
{
    return !row || (row->state == ROW_MEASURED && !row_judged(row, metric) &&
                    (metric != METRIC(DEVICE_TIME) || row->device == NO_DEVICE));
}

static bool applies_to(const struct budget *budget, const struct compared_table *table,
                       const struct compared_row *row)
{
    return covers(budget, table, row->named) &&
           !(budget->metric && lacks_metric(row->ref.row, table->metric) &&
             lacks_metric(row->cmp.row, table->metric));
}

static bool covers_any_row(const struct budget *budget, const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->table_count; i++)
        for (size_t k = 0; k < comparison->tables[i].row_count; k++)
            if (applies_to(budget, &comparison->tables[i], &comparison->tables[i].rows[k]))
                return true;
    return false;
}

/* Each value of a list is checked alone, or a misspelt one would go unnoticed. */
static void note_unmatched_values(struct arena *arena, struct comparison *comparison,
                                  const struct budget *budget, const char *option)
{
    struct budget narrowed = *budget;
    const struct axis_choices *axes = &budget->axes;
    narrowed.axes.items = arena_copy(arena, axes->items, axes->count, sizeof *axes->items);
    for (size_t i = 0; i < axes->count; i++) {
        struct axis_choice *one = &narrowed.axes.items[i];
        struct name_set unmatched = {0};
        one->value_count = 1;
        for (size_t k = 0; k < axes->items[i].value_count; k++) {
            one->values = &axes->items[i].values[k];
            one->typed = &axes->items[i].typed[k];
            if (!covers_any_row(&narrowed, comparison))
                name_set_add(arena, &unmatched, *one->values);
        }
        if (unmatched.count)
            add_note(arena, comparison, "%s matches no row with %s=%s.", option, one->name,
                     name_set_list(arena, &unmatched));
        *one = axes->items[i];
    }
}

/* A shard holds only some of the rows that the budgets were written for. */
static bool is_of_shard(const struct comparison *comparison)
{
    return comparison->files[0].cmp->shard.count > 1;
}

bool check_budgets_cover_selection(const struct comparison *comparison, struct error *error)
{
    const struct compare_options *options = comparison->options;
    const struct budget *needed = NULL;
    for (size_t i = 0; i < options->budget_count; i++) {
        if (covers_any_row(&options->budgets[i], comparison))
            return true;
        if (!options->budgets[i].reason && !options->budgets[i].may_match_nothing)
            needed = &options->budgets[i];
    }
    return !needed || is_of_shard(comparison) ||
           FAIL(error, "no budget covers any of the chosen rows, not even --fail-above %s",
                needed->text);
}

bool check_budgets(struct arena *arena, struct comparison *comparison, struct error *error)
{
    for (size_t i = 0; i < comparison->options->merged_line_count; i++)
        add_note(
            arena, comparison,
            "%s: the reference already has this accept line, so it no longer applies; remove it.",
            comparison->options->merged_lines[i]);
    const bool is_shard = is_of_shard(comparison);
    for (size_t i = 0; i < comparison->options->budget_count; i++) {
        const struct budget *budget = &comparison->options->budgets[i];
        const char *option = arena_format(
            arena, "%s%s--%s %s", budget->origin ? budget->origin : "", budget->origin ? ": " : "",
            budget->reason ? "accept" : "fail-above", budget->text);
        if (covers_any_row(budget, comparison)) {
            if (!is_shard)
                note_unmatched_values(arena, comparison, budget, option);
            continue;
        }
        /* An unused `accept` cannot let a row pass wrongly, so it gets only a note. */
        if (!is_shard && !budget->reason && !budget->may_match_nothing)
            return FAIL(error, "%s matches no row%s", option,
                        budget->metric ? " that has this metric" : "");
        add_note(arena, comparison, "%s matches no row.", option);
    }
    return true;
}
