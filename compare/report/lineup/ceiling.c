#include "compare/report/lineup/ceiling.h"

#include <math.h>
#include <string.h>

bool is_ceiling(const char *algorithm)
{
    return !strcmp(algorithm, "ceiling");
}

/* A result does not say which of its bytes were written. Reading is the faster, so an algorithm
 * that is missing here is held to the stricter ceiling. */
static const char *ceiling_name(const char *algorithm)
{
    static const char *const writers[] = {"adjacent_difference", "copy", "scan", "sort"};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (!strcmp(algorithm, writers[i]))
            return "native.bench.ceiling.copy.base";
    return "native.bench.ceiling.read.base";
}

/* Other tools' files and CSV have only the rate. */
static double bytes_of(const struct result_row *row)
{
    return isnan(row->bytes_moved)
               ? round(row_value(row, METRIC(BYTE_RATE)) * row_value(row, METRIC(GPU_TIME)))
               : row->bytes_moved;
}

static bool agree(const char *one, const char *other)
{
    return !one || !other || !strcmp(one, other);
}

static void add_points(struct arena *arena, struct ceiling *ceiling, const struct result *result,
                       const char *name, const struct implementation *implementation)
{
    if (!agree(result->cache_mode, implementation->source->result->cache_mode))
        return;
    for (size_t i = 0; i < result->benchmark_count; i++) {
        const struct result_benchmark *benchmark = &result->benchmarks[i];
        for (size_t k = 0; !strcmp(benchmark->name, name) && k < benchmark->row_count; k++) {
            const struct result_row *row = &benchmark->rows[k];
            const struct result_device *device = result_find_device(result, row->device);
            if (device && agree(device->name, implementation->device->name) &&
                row->state == ROW_MEASURED && is_time(row_value(row, METRIC(GPU_TIME))))
                *ARENA_APPEND(arena, ceiling->points, ceiling->count) = (struct ceiling_point){
                    bytes_of(row), row_value(row, METRIC(GPU_TIME)), row_axis(row, "T")};
        }
    }
}

const struct lineup_source *with_ceilings(struct arena *arena, const struct lineup_source *sources,
                                          size_t count)
{
    struct lineup_source *copies = arena_copy(arena, sources, count, sizeof *sources);
    for (struct lineup_source *source = copies; source < copies + count; source++) {
        struct result *few = arena_copy(arena, source->result, 1, sizeof *few);
        few->benchmarks = NULL;
        few->benchmark_count = 0;
        for (size_t i = 0; i < source->result->benchmark_count; i++)
            if (strstr(source->result->benchmarks[i].name, ".bench.ceiling."))
                *ARENA_APPEND(arena, few->benchmarks, few->benchmark_count) =
                    source->result->benchmarks[i];
        source->ceilings = few;
    }
    return copies;
}

struct ceiling find_ceiling(struct arena *arena, const struct lineup_source *sources,
                            size_t source_count, const char *algorithm,
                            const struct implementation *implementation)
{
    struct ceiling ceiling = {0};
    if (!implementation->device || is_ceiling(algorithm))
        return ceiling;
    const char *name = ceiling_name(algorithm);
    add_points(arena, &ceiling, implementation->source->ceilings, name, implementation);
    for (size_t i = 0; i < source_count && !ceiling.count; i++)
        add_points(arena, &ceiling, sources[i].ceilings, name, implementation);
    return ceiling;
}

static double interpolate(const struct ceiling *ceiling, double bytes,
                          const struct axis_value *type)
{
    const struct ceiling_point *below = NULL;
    const struct ceiling_point *above = NULL;
    for (size_t i = 0; i < ceiling->count; i++) {
        const struct ceiling_point *point = &ceiling->points[i];
        if (type && !(point->type && !strcmp(point->type->text, type->text)))
            continue;
        if (point->bytes <= bytes && (!below || point->bytes > below->bytes))
            below = point;
        if (point->bytes >= bytes && (!above || point->bytes < above->bytes))
            above = point;
    }
    if (!below || !above)
        return NAN;
    double width = above->bytes - below->bytes;
    return below->time +
           (width > 0 ? (bytes - below->bytes) / width * (above->time - below->time) : 0);
}

double ceiling_time(const struct ceiling *ceiling, const struct result_row *row)
{
    double time = interpolate(ceiling, bytes_of(row), row_axis(row, "T"));
    return isnan(time) ? interpolate(ceiling, bytes_of(row), NULL) : time;
}
