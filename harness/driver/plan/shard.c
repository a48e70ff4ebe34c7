#include "harness/driver/plan/shard.h"

#include "harness/protocol/value.h"

#include <stdlib.h>
#include <string.h>

/* A rough cost of a row: a fixed time for sampling, and some tens of passes over its data. */
#define ROW_SECONDS 0.025
#define GPU_SECONDS_A_BYTE 2e-11
#define HOST_SECONDS_A_BYTE 1e-8

void costs_learn(struct arena *arena, struct known_costs *costs, const struct result *result)
{
    for (size_t b = 0; b < result->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &result->benchmarks[b];
        const char *name = benchmark_full_name(arena, benchmark);
        for (const struct result_row *row = benchmark->rows;
             row < benchmark->rows + benchmark->row_count; row++) {
            double seconds = row_value(row, METRIC(WALLTIME));
            if (!(seconds > 0) || name_set_add(arena, &costs->labels,
                                               arena_format(arena, "%s %s", name,
                                                            row_label(arena, row))) < costs->count)
                continue;
            *ARENA_APPEND(arena, costs->seconds, costs->count) = seconds;
            costs->total += seconds;
        }
    }
}

double row_cost(const struct known_costs *costs, const struct plan_row *row)
{
    if (costs->count) {
        struct arena scratch = {0};
        size_t place = name_set_find(&costs->labels, plan_row_label(&scratch, row));
        arena_free(&scratch);
        return place == NAME_ABSENT ? costs->total / (double)costs->count : costs->seconds[place];
    }
    wm_type type = WM_I32;
    double elements = 0;
    for (const struct axis_value *axis = row->axes; axis < row->axes + row->axis_count; axis++) {
        if (axis->type == AXIS_TYPE)
            type_from_name(axis->text, &type);
        if (axis_names_match(axis->name, ELEMENTS_AXIS))
            elements = strtod(axis->text, NULL);
    }
    return ROW_SECONDS + elements * (double)wm_size_of(type) *
                             (row->device == NO_DEVICE ? HOST_SECONDS_A_BYTE : GPU_SECONDS_A_BYTE);
}

struct costed_row {
    double cost;
    size_t index;
};

static int costliest_first(const void *left, const void *right)
{
    const struct costed_row *one = left;
    const struct costed_row *other = right;
    if (one->cost != other->cost)
        return one->cost > other->cost ? -1 : 1;
    return (one->index > other->index) - (one->index < other->index);
}

static unsigned *assign_shards(struct arena *arena, const double *costs, size_t row_count,
                               unsigned shard_count)
{
    struct costed_row *rows = ARENA_NEW(arena, struct costed_row, row_count);
    double *loads = ARENA_NEW(arena, double, shard_count);
    unsigned *shards = ARENA_NEW(arena, unsigned, row_count);
    for (size_t i = 0; i < row_count; i++)
        rows[i] = (struct costed_row){costs[i], i};
    qsort(rows, row_count, sizeof *rows, costliest_first);
    for (size_t i = 0; i < row_count; i++) {
        unsigned lightest = 0;
        for (unsigned shard = 1; shard < shard_count; shard++)
            if (loads[shard] < loads[lightest])
                lightest = shard;
        loads[lightest] += rows[i].cost;
        shards[rows[i].index] = lightest + 1;
    }
    return shards;
}

size_t keep_shard(struct arena *arena, void *rows, size_t row_size, const double *costs,
                  size_t row_count, const struct result_shard *shard)
{
    const unsigned *shards = assign_shards(arena, costs, row_count, shard->count);
    size_t kept = 0;
    for (size_t i = 0; i < row_count; i++)
        if (shards[i] == shard->index)
            memmove((char *)rows + kept++ * row_size, (char *)rows + i * row_size, row_size);
    return kept;
}
