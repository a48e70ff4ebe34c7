#include "harness/driver/plan/plan.h"

enum { MAX_ROWS = 1000000 };

static bool is_on_host(const struct plan_benchmark *benchmark)
{
    return benchmark->description->flags & WM_ON_HOST;
}

bool plan_needs_gpu(const struct plan *plan)
{
    for (size_t i = 0; i < plan->benchmark_count; i++)
        if (!is_on_host(&plan->benchmarks[i]))
            return true;
    return false;
}

static bool add_rows(struct arena *arena, struct plan *plan, const struct plan_benchmark *benchmark,
                     int device, struct error *error)
{
    size_t count = axes_row_count(&benchmark->axes);
    if (count > MAX_ROWS - plan->row_count)
        return FAIL(error, "the axes make more than %d rows", MAX_ROWS);
    for (size_t i = 0; i < count; i++) {
        struct axis_value values[MAX_AXES];
        struct plan_row row = {.benchmark = benchmark, .device = device, .index = plan->row_count};
        row.axis_count = axes_row(&benchmark->axes, i, values);
        row.axes = arena_copy(arena, values, row.axis_count, sizeof *values);
        *ARENA_APPEND(arena, plan->rows, plan->row_count) = row;
    }
    return true;
}

bool plan_expand(struct arena *arena, struct plan *plan, const int *devices, size_t device_count,
                 struct error *error)
{
    for (size_t i = 0; i < plan->benchmark_count; i++) {
        const struct plan_benchmark *benchmark = &plan->benchmarks[i];
        bool on_host = is_on_host(benchmark);
        for (size_t d = 0; d < (on_host ? 1 : device_count); d++)
            if (!add_rows(arena, plan, benchmark, on_host ? NO_DEVICE : devices[d], error))
                return false;
    }
    return true;
}

const char *plan_row_label(struct arena *arena, const struct plan_row *row)
{
    struct result_row axes_only = {.axes = row->axes, .axis_count = row->axis_count};
    return arena_format(arena, "%s %s", row->benchmark->name, row_label(arena, &axes_only));
}
