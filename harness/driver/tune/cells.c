#include "harness/driver/tune/tuning.h"

#include "harness/protocol/value.h"
#include "results/support/output.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void take_axis(struct arena *arena, struct axis *axis, struct space *space)
{
    int64_t *candidates = ARENA_NEW(arena, int64_t, axis->count);
    for (size_t i = 0; i < axis->count; i++)
        candidates[i] = strtoll(axis->values[i], NULL, 10);
    space->defaults.values[space->axis_count] = strtoll(axis->declared[0], NULL, 10);
    space->axes[space->axis_count++] = (struct tuning_axis){axis->name, candidates, axis->count};
    axis->chosen = false;
}

/* If a benchmark were tuned twice, the second table would overwrite the first. */
static bool is_new(const struct tuning *tuning, const char *name, struct error *error)
{
    for (size_t i = 0; i < tuning->count; i++)
        if (!strcmp(tuning->benchmarks[i].benchmark->name, name))
            return FAIL(error, "%s is selected twice", name);
    return true;
}

bool tuning_prepare(struct tuning *tuning, struct plan *plan, const char *folder,
                    struct error *error)
{
    struct arena *arena = tuning->loop->arena;
    tuning->benchmarks = ARENA_NEW(arena, struct tuned_benchmark, plan->benchmark_count);
    for (size_t i = 0; i < plan->benchmark_count; i++) {
        const char *name = plan->benchmarks[i].name;
        struct tuned_benchmark *tuned = &tuning->benchmarks[tuning->count];
        struct axes *axes = &plan->benchmarks[i].axes;
        for (struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
            if (axis->kind == WM_AXIS_TUNING)
                take_axis(arena, axis, &tuned->space);
        if (tuned->space.axis_count == 0)
            continue;
        tuned->path = arena_format(arena, "%s/%s.inc", folder, name);
        tuned->table = (struct tuned_table){.arena = arena, .space = &tuned->space};
        if (!is_new(tuning, name, error) || !tuned_table_read(&tuned->table, tuned->path, error) ||
            !output_check(tuned->path, error))
            return false;
        plan->benchmarks[tuning->count] = plan->benchmarks[i];
        tuned->benchmark = &plan->benchmarks[tuning->count++];
    }
    plan->benchmark_count = tuning->count;
    return tuning->count || FAIL(error, "no selected benchmark has a tuning axis (WM_AXIS_TUNING)");
}

static const char *axis_text(const struct plan_row *row, const char *axis)
{
    for (size_t i = 0; i < row->axis_count; i++)
        if (axis_names_match(row->axes[i].name, axis))
            return row->axes[i].text;
    return NULL;
}

static wm_type row_type(const struct plan_row *row)
{
    const struct axes *axes = &row->benchmark->axes;
    wm_type type = WM_I32;
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
        if (axis->kind == WM_AXIS_TYPE && type_from_name(axis_text(row, axis->name), &type))
            break;
    return type;
}

/* The largest size that is nearer to `smaller` than to `larger`, on a logarithmic scale. */
static uint64_t boundary(uint64_t smaller, uint64_t larger)
{
    uint64_t middle = (uint64_t)sqrtl((long double)smaller * (long double)larger);
    return middle < larger ? middle : larger - 1;
}

static void narrow_coverage(struct cell *cell, const char *const *sizes, size_t count)
{
    struct coverage *coverage = &cell->coverage;
    for (size_t i = 0; i < count; i++) {
        uint64_t size = strtoull(sizes[i], NULL, 10);
        if (size < cell->elements && boundary(size, cell->elements) >= coverage->min_elements)
            coverage->min_elements = boundary(size, cell->elements) + 1;
        if (size > cell->elements && boundary(cell->elements, size) < coverage->max_elements)
            coverage->max_elements = boundary(cell->elements, size);
    }
}

/* Declared sizes that -a left out keep their ranges, as nothing is measured there. */
static void cover(struct cell *cell, const struct axes *axes)
{
    cell->coverage.max_elements = UINT64_MAX;
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++) {
        if (axis_names_match(axis->name, ELEMENTS_AXIS)) {
            narrow_coverage(cell, axis->values, axis->count);
            narrow_coverage(cell, axis->declared, axis->declared_count);
        }
    }
}

static struct cell *cell_of(const struct loop *loop, struct tuned_benchmark *tuned,
                            const struct plan_row *row)
{
    const char *size = axis_text(row, ELEMENTS_AXIS);
    uint64_t elements = size ? strtoull(size, NULL, 10) : 0;
    wm_type type = row_type(row);
    for (size_t i = 0; i < tuned->cell_count; i++)
        if (tuned->cells[i].coverage.type == type && tuned->cells[i].elements == elements)
            return &tuned->cells[i];

    int sm = row->device == NO_DEVICE
                 ? WM_HOST_SM
                 : (int)(loop->machine.survey.gpus[row->device].figures.sm_version / 10);
    struct cell *cell = ARENA_APPEND(loop->arena, tuned->cells, tuned->cell_count);
    *cell = (struct cell){.coverage = {.sm = sm, .type = type},
                          .elements = elements,
                          .current = tuned_table_find(&tuned->table, sm, type, elements)};
    cover(cell, &tuned->benchmark->axes);
    return cell;
}

void tuning_add_cells(struct tuning *tuning, const struct plan *plan)
{
    for (size_t i = 0; i < plan->row_count; i++) {
        const struct plan_row *row = &plan->rows[i];
        struct tuned_benchmark *tuned = &tuning->benchmarks[row->benchmark - plan->benchmarks];
        struct cell *cell = cell_of(tuning->loop, tuned, row);
        *ARENA_APPEND(tuning->loop->arena, cell->rows, cell->row_count) = row;
    }
}

struct plan_row row_with_setting(struct arena *arena, const struct plan_row *row,
                                 const struct space *space, const struct setting *setting)
{
    struct plan_row set = *row;
    set.axes = ARENA_NEW(arena, struct axis_value, row->axis_count + space->axis_count);
    for (size_t i = 0; i < row->axis_count; i++)
        set.axes[i] = row->axes[i];
    for (size_t i = 0; i < space->axis_count; i++)
        set.axes[set.axis_count++] =
            (struct axis_value){.name = space->axes[i].name,
                                .type = AXIS_INT,
                                .text = arena_format(arena, "%" PRId64, setting->values[i])};
    return set;
}
