#include "compare/filter.h"

#include "compare/notes.h"
#include "results/text/name_set.h"

#include <math.h>
#include <string.h>

/* Any other slash, such as Google Benchmark's, is part of the name. */
static bool benchmark_matches(const struct result_benchmark *benchmark, const char *pattern)
{
    if (!benchmark)
        return false;
    if (!benchmark->executable)
        return whole_name_matches(pattern, benchmark->name);
    struct arena scratch = {0};
    bool matches = benchmark_pattern_matches(pattern, benchmark_full_name(&scratch, benchmark));
    arena_free(&scratch);
    return matches;
}

bool table_matches(const struct compared_table *table, const char *pattern)
{
    return benchmark_matches(table->ref, pattern) || benchmark_matches(table->cmp, pattern);
}

static bool value_matches(const struct axis_value *value, const struct axis_choice *choice,
                          size_t place)
{
    const char *wanted = choice->values[place];
    if (value->type == AXIS_STRING && !strcmp(value->text, choice->typed[place]))
        return true;
    double number = 0;
    double wanted_number = 0;
    if (!axis_value_number(value, &number) || !parse_real(wanted, &wanted_number))
        return !strcmp(value->text, wanted);
    return fabs(number - wanted_number) <= (value->type == AXIS_INT ? 0 : 1e-12 * fabs(number));
}

bool row_matches(const struct result_row *row, const struct axis_choice *choice)
{
    const struct axis_value *value = row_axis(row, choice->name);
    for (size_t i = 0; value && i < choice->value_count; i++)
        if (value_matches(value, choice, i))
            return true;
    return false;
}

static bool names_axis(const struct axis_choices *choices, size_t from, const char *name)
{
    for (size_t i = from; choices && i < choices->count; i++)
        if (axis_names_match(choices->items[i].name, name))
            return true;
    return false;
}

/* As in `run`, a later -a replaces an earlier one of its axis, and one leaves alone a benchmark
 * that lacks the axis. */
static bool passes(const struct result_row *row, const struct axis_choices *choices,
                   const struct axis_choices *later)
{
    for (size_t i = 0; i < choices->count; i++) {
        const struct axis_choice *choice = &choices->items[i];
        bool replaced =
            names_axis(choices, i + 1, choice->name) || names_axis(later, 0, choice->name);
        if (!replaced && row_axis(row, choice->name) && !row_matches(row, choice))
            return false;
    }
    return true;
}

static bool chosen_by(const struct selection *selection, const struct benchmark_choice *choice,
                      const struct compared_table *table, const struct result_row *row)
{
    return table_matches(table, choice->pattern) && passes(row, &choice->axes, NULL) &&
           passes(row, &selection->common_axes, &choice->axes);
}

/* The axes and values of the benchmarks that one -b selects, for the error when a filter matches
 * nothing. */
struct known_values {
    struct name_set axes, values;
    bool *found; /* for each value of the choice */
    bool any_found;
};

static void add_known_values(struct arena *arena, struct known_values *known,
                             const struct result_row *row, const struct axis_choice *choice)
{
    const struct axis_value *value = row_axis(row, choice->name);
    for (size_t i = 0; i < row->axis_count; i++)
        name_set_add(arena, &known->axes, row->axes[i].name);
    if (!value)
        return;
    name_set_add(arena, &known->values, axis_value_label(arena, value));
    for (size_t i = 0; i < choice->value_count; i++)
        if (value_matches(value, choice, i))
            known->any_found = known->found[i] = true;
}

static bool check_axis_choice(struct arena *arena, struct comparison *comparison,
                              const char *pattern, const struct axis_choice *choice,
                              struct error *error)
{
    struct known_values known = {.found = ARENA_NEW(arena, bool, choice->value_count)};
    struct name_set absent = {0};
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        for (size_t k = 0; table_matches(table, pattern) && k < table->row_count; k++)
            add_known_values(arena, &known, table->rows[k].named, choice);
    }
    if (!known.values.count)
        return FAIL(error, "-a %s: there is no such axis; the axes are %s", choice->name,
                    name_set_list(arena, &known.axes));
    for (size_t i = 0; i < choice->value_count; i++)
        if (!known.found[i])
            name_set_add(arena, &absent, choice->values[i]);
    if (!known.any_found)
        return FAIL(error, "-a %s: no row has %s; the values are %s", choice->name,
                    name_set_list(arena, &absent), name_set_list(arena, &known.values));
    if (absent.count)
        add_note(arena, comparison, "-a %s: no row has %s.", choice->name,
                 name_set_list(arena, &absent));
    return true;
}

static bool check_axis_choices(struct arena *arena, struct comparison *comparison,
                               const char *pattern, const struct axis_choices *choices,
                               struct error *error)
{
    for (size_t i = 0; i < choices->count; i++)
        if (!check_axis_choice(arena, comparison, pattern, &choices->items[i], error))
            return false;
    return true;
}

static bool check_benchmark_choice(struct arena *arena, struct comparison *comparison,
                                   const struct benchmark_choice *choice, struct error *error)
{
    struct name_set titles = {0};
    bool named = false;
    bool has_rows = false;
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        name_set_add(arena, &titles, table->title);
        named = named || table_matches(table, choice->pattern);
        for (size_t k = 0; !has_rows && k < table->row_count; k++)
            has_rows =
                chosen_by(comparison->options->selection, choice, table, table->rows[k].named);
    }
    if (!named)
        return FAIL(error, "-b %s matches no benchmark; there are %s", choice->pattern,
                    name_set_list(arena, &titles));
    return check_axis_choices(arena, comparison, choice->pattern, &choice->axes, error) &&
           (has_rows || FAIL(error, "no row of %s passes all the -a filters", choice->pattern));
}

bool selection_takes(const struct selection *selection, const struct compared_table *table,
                     const struct result_row *row)
{
    for (size_t i = 0; i < selection->benchmark_count; i++)
        if (chosen_by(selection, &selection->benchmarks[i], table, row))
            return true;
    return !selection->benchmark_count && passes(row, &selection->common_axes, NULL);
}

static void keep_chosen_rows(const struct selection *selection, struct compared_table *table)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->row_count; i++)
        if (selection_takes(selection, table, table->rows[i].named))
            table->rows[kept++] = table->rows[i];
    table->row_count = kept;
}

bool apply_selection(struct arena *arena, struct comparison *comparison, struct error *error)
{
    static const struct benchmark_choice everything = {.pattern = "*"};
    const struct selection *selection = comparison->options->selection;
    if (!selection || (!selection->benchmark_count && !selection->common_axes.count))
        return true;
    const struct benchmark_choice *choices =
        selection->benchmark_count ? selection->benchmarks : &everything;
    size_t choice_count = selection->benchmark_count ? selection->benchmark_count : 1;
    if (!check_axis_choices(arena, comparison, "*", &selection->common_axes, error))
        return false;
    for (size_t i = 0; i < choice_count; i++)
        if (!check_benchmark_choice(arena, comparison, &choices[i], error))
            return false;
    size_t kept = 0;
    for (size_t i = 0; i < comparison->table_count; i++) {
        keep_chosen_rows(selection, &comparison->tables[i]);
        if (comparison->tables[i].row_count)
            comparison->tables[kept++] = comparison->tables[i];
    }
    comparison->table_count = kept;
    return true;
}
