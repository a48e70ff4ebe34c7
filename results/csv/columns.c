#include "results/csv/columns.h"

static void add(struct arena *arena, struct csv_column **columns, size_t *count,
                struct csv_column column)
{
    *ARENA_APPEND(arena, *columns, *count) = column;
}

const struct csv_column *list_csv_columns(struct arena *arena)
{
    struct csv_column *columns = NULL;
    size_t count = 0;
    add(arena, &columns, &count, (struct csv_column){"Samples", METRIC_GPU_TIME, CSV_COUNT});
    for (enum metric_id id = 0; id < KNOWN_METRICS; id++) {
        const struct metric *metric = &known_metrics[id];
        if (id == METRIC_BATCH_TIME)
            add(arena, &columns, &count, (struct csv_column){"Samples", id, CSV_COUNT});
        if (!metric->hidden || id == METRIC_SCRATCH)
            add(arena, &columns, &count,
                (struct csv_column){metric_column_title(arena, metric), id, CSV_MEAN});
        if (metric->sampled)
            add(arena, &columns, &count, (struct csv_column){"Noise", id, CSV_NOISE});
    }
    add(arena, &columns, &count, (struct csv_column){0});
    return columns;
}
