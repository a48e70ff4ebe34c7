#include "compare/report/lineup/lineup.h"

#include "compare/filter.h"
#include "compare/report/groups.h"
#include "compare/report/lineup/ceiling.h"
#include "compare/report/words.h"
#include "compare/row_key.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct builder {
    struct arena *arena;
    const struct lineup_source *sources;
    size_t source_count;
    struct result_pair *files; /* one for each source */
    const char *by_axis;
};

struct name_parts {
    const char *algorithm, *implementation;
};

/* FAMILY.bench.ALGORITHM.VARIANT.base. A benchmark named otherwise is an algorithm of its own. */
static struct name_parts split_name(struct arena *arena, const char *name)
{
    char *rest = arena_text(arena, name);
    const char *family = strsep(&rest, ".");
    const char *bench = strsep(&rest, ".");
    const char *algorithm = strsep(&rest, ".");
    if (!algorithm || strcmp(bench, "bench") != 0)
        return (struct name_parts){name, name};
    char *last_dot = rest ? strrchr(rest, '.') : NULL;
    if (last_dot && !strcmp(last_dot, ".base"))
        *last_dot = '\0';
    return (struct name_parts){algorithm, joined(arena, family, ".", rest ? rest : "")};
}

/* Each benchmark as a table with one side, which is what compare's filters work on. */
static void add_tables(const struct builder *builder, size_t source, struct comparison *all)
{
    const struct result *result = builder->sources[source].result;
    const bool several = result_has_several_executables(result);
    for (size_t i = 0; i < result->benchmark_count; i++) {
        const struct result_benchmark *benchmark = &result->benchmarks[i];
        struct compared_table *table = ARENA_APPEND(builder->arena, all->tables, all->table_count);
        *table = (struct compared_table){
            .title = several ? benchmark_full_name(builder->arena, benchmark) : benchmark->name,
            .files = &builder->files[source],
            .cmp = benchmark,
            .rows = ARENA_NEW(builder->arena, struct compared_row, benchmark->row_count),
            .row_count = benchmark->row_count};
        for (size_t k = 0; k < benchmark->row_count; k++)
            table->rows[k].named = table->rows[k].cmp.row = &benchmark->rows[k];
    }
}

/* Equal for rows with the same axes, in any order. */
static const char *axes_key(struct arena *arena, const struct result_row *row)
{
    struct result_row blank = {.axes = ARENA_NEW(arena, struct axis_value, row->axis_count),
                               .axis_count = row->axis_count};
    for (size_t i = 0; i < row->axis_count; i++)
        blank.axes[i] = (struct axis_value){.name = row->axes[i].name, .text = ""};
    return row_key(arena, &blank, &(struct name_set){0}, NULL);
}

/* The value of the axis that tells implementations apart, or "". */
static const char *implementation_value(const struct builder *builder,
                                        const struct compared_row *row)
{
    const struct axis_value *value =
        builder->by_axis ? row_axis(row->cmp.row, builder->by_axis) : NULL;
    return value ? axis_value_label(builder->arena, value) : "";
}

/* Rows line up without that axis. False if no row has it. */
static bool remove_axis(const struct builder *builder, struct comparison *all)
{
    bool found = false;
    for (const struct compared_table *table = all->tables; table < all->tables + all->table_count;
         table++) {
        for (struct compared_row *row = table->rows; row < table->rows + table->row_count; row++) {
            const struct result_row *whole = row->cmp.row;
            const struct axis_value *removed = row_axis(whole, builder->by_axis);
            struct result_row *rest = arena_copy(builder->arena, whole, 1, sizeof *rest);
            rest->axes = NULL;
            rest->axis_count = 0;
            for (size_t i = 0; i < whole->axis_count; i++)
                if (&whole->axes[i] != removed)
                    *ARENA_APPEND(builder->arena, rest->axes, rest->axis_count) = whole->axes[i];
            row->named = rest;
            found |= removed != NULL;
        }
    }
    return found;
}

static struct implementation implementation_of(const struct builder *builder,
                                               const struct compared_row *row)
{
    const struct lineup_source *source = &builder->sources[row->table->files - builder->files];
    const struct name_parts name = split_name(builder->arena, row->table->title);
    const char *value = implementation_value(builder, row);
    const char *label = *value && name.implementation == name.algorithm
                            ? value
                            : joined(builder->arena, name.implementation, " ", value);
    return (struct implementation){label, source, row->table->cmp,
                                   result_find_device(source->result, row->named->device)};
}

static void tell_apart(struct arena *arena, struct lineup_table *table)
{
    struct groups same_names = {.arena = arena};
    for (size_t i = 0; i < table->implementation_count; i++)
        groups_add(&same_names, table->implementations[i].label, &table->implementations[i], 0);
    for (struct implementation *one = table->implementations;
         one < table->implementations + table->implementation_count; one++) {
        const struct group *alike = &same_names.items[name_set_find(&same_names.keys, one->label)];
        bool by_source = false;
        bool by_device = false;
        for (size_t i = 0; i < alike->count; i++) {
            const struct implementation *other = alike->members[i];
            by_source = by_source || other->source != one->source;
            by_device = by_device || (other->source == one->source && other->device != one->device);
        }
        if (by_source)
            one->label = arena_format(arena, "%s (%s)", one->label, one->source->label);
        if (by_device)
            one->label = joined(arena, one->label, " on ", device_label(arena, one->device));
    }
}

static struct lineup_cell cell_of(const struct result_row *row, const struct ceiling *ceiling)
{
    struct lineup_cell cell = {.row = row, .time = NAN, .peak_share = NAN, .ceiling_share = NAN};
    if (!row)
        return cell;
    if (row->state == ROW_SKIPPED)
        cell.fault = "skipped";
    else if (row->state == ROW_ERROR || row->check == CHECK_FAILED ||
             !is_time(row_timing(row)->mean))
        cell.fault = "error";
    if (cell.fault)
        return cell;
    cell.time = row_timing(row)->mean;
    cell.peak_share = row_value(row, METRIC(UTILIZATION));
    cell.ceiling_share = ceiling_time(ceiling, row) / cell.time;
    return cell;
}

/* Rows with equal keys line up in order. */
static void place_rows(const struct builder *builder, struct lineup_table *table, size_t column,
                       const struct group *rows, const struct name_set *text_axes,
                       struct name_set *places)
{
    struct arena *arena = builder->arena;
    struct ceiling ceiling = find_ceiling(arena, builder->sources, builder->source_count,
                                          table->algorithm, &table->implementations[column]);
    struct name_set keys = {0};
    size_t *repeats = ARENA_NEW(arena, size_t, rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        const struct result_row *row = ((const struct compared_row *)rows->members[i])->named;
        const char *key = row_key(arena, row, text_axes, NULL);
        size_t repeat = repeats[name_set_add(arena, &keys, key)]++;
        size_t place = name_set_add(arena, places, arena_format(arena, "%zu %s", repeat, key));
        if (place >= table->row_count) {
            struct lineup_cell *cells =
                ARENA_NEW(arena, struct lineup_cell, table->implementation_count);
            for (size_t k = 0; k < table->implementation_count; k++)
                cells[k] = cell_of(NULL, NULL);
            *ARENA_APPEND(arena, table->rows, table->row_count) = (struct lineup_row){row, cells};
        }
        table->rows[place].cells[column] = cell_of(row, &ceiling);
    }
}

static struct lineup_table table_of(const struct builder *builder, const struct group *rows)
{
    struct arena *arena = builder->arena;
    const struct compared_row *first = rows->members[0];
    struct lineup_table table = {.algorithm = split_name(arena, first->table->title).algorithm};
    struct groups columns = {.arena = arena};
    struct name_set text_axes = {0};
    struct name_set places = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const struct compared_row *row = rows->members[i];
        collect_text_axes(arena, row->named, &text_axes);
        groups_add(&columns,
                   arena_format(arena, "%td %d %s\n%s", row->table->files - builder->files,
                                row->named->device, row->table->title,
                                implementation_value(builder, row)),
                   row, 0);
    }
    for (size_t i = 0; i < columns.count; i++)
        *ARENA_APPEND(arena, table.implementations, table.implementation_count) =
            implementation_of(builder, columns.items[i].members[0]);
    for (size_t i = 0; i < table.implementation_count; i++)
        place_rows(builder, &table, i, &columns.items[i], &text_axes, &places);
    tell_apart(arena, &table);
    return table;
}

/* An algorithm with several tables names the axes of each. */
static void give_titles(struct arena *arena, struct lineup *lineup)
{
    struct name_set algorithms = {0};
    size_t *uses = ARENA_NEW(arena, size_t, lineup->table_count);
    for (size_t i = 0; i < lineup->table_count; i++)
        uses[name_set_add(arena, &algorithms, lineup->tables[i].algorithm)]++;
    for (size_t i = 0; i < lineup->table_count; i++) {
        struct lineup_table *table = &lineup->tables[i];
        const struct result_row *row = table->rows[0].named;
        const char *axes = "";
        for (size_t k = 0;
             uses[name_set_find(&algorithms, table->algorithm)] > 1 && k < row->axis_count; k++)
            axes = joined(arena, axes, ", ", row->axes[k].name);
        table->title = joined(arena, table->algorithm, " by ", axes);
    }
}

static void enter_rows(struct groups *tables, const struct comparison *all)
{
    struct arena *arena = tables->arena;
    for (size_t i = 0; i < all->table_count; i++) {
        const struct compared_table *table = &all->tables[i];
        const char *algorithm = split_name(arena, table->title).algorithm;
        for (struct compared_row *row = table->rows; row < table->rows + table->row_count; row++) {
            row->table = table;
            groups_add(tables, joined(arena, algorithm, "\n", axes_key(arena, row->named)), row, 0);
        }
    }
}

/* The ceiling benchmarks are there only to measure the others by, so they come last. */
static int order_tables(const void *one, const void *other)
{
    const struct lineup_table *first = one;
    const struct lineup_table *second = other;
    int order = is_ceiling(first->algorithm) - is_ceiling(second->algorithm);
    return order ? order : strcmp(first->title, second->title);
}

bool line_up(struct arena *arena, const struct lineup_source *sources, size_t source_count,
             const struct selection *selection, const char *by_axis, struct lineup *lineup,
             struct error *error)
{
    const struct builder builder = {arena, with_ceilings(arena, sources, source_count),
                                    source_count,
                                    ARENA_NEW(arena, struct result_pair, source_count), by_axis};
    const struct compare_options options = {.selection = selection};
    struct comparison all = {.options = &options};
    for (size_t i = 0; i < source_count; i++)
        add_tables(&builder, i, &all);
    if (!apply_selection(arena, &all, error))
        return false;
    if (by_axis && !remove_axis(&builder, &all))
        return FAIL(error, "--by %s: no row has such an axis", by_axis);

    struct groups tables = {.arena = arena};
    enter_rows(&tables, &all);
    *lineup = (struct lineup){ARENA_NEW(arena, struct lineup_table, tables.count), tables.count};
    for (size_t i = 0; i < tables.count; i++)
        lineup->tables[i] = table_of(&builder, &tables.items[i]);
    give_titles(arena, lineup);
    qsort(lineup->tables, lineup->table_count, sizeof *lineup->tables, order_tables);
    return tables.count || FAIL(error, "%s holds no rows", sources[0].label);
}
