#include "compare/history/recent.h"

#include "compare/history/levels.h"
#include "compare/history/steps.h"
#include "results/statistics/student.h"
#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>

/* A step is found by the level before it, so the search starts this many runs earlier. */
enum { EARLIER_RUNS = 30 };
/* A run this many deviations from the median is a spike, and says nothing of the usual spread. */
#define SPIKE_DEVIATIONS 6.0
#define MARGIN_CHANCE 0.05

static size_t first_of_level(struct arena *scratch, const struct history *history,
                             const struct point *points, size_t count, uint64_t most_commits)
{
    size_t first = count - 1;
    for (uint64_t commits = 1; first; first--) {
        commits +=
            history->runs[points[first - 1].run].commit != history->runs[points[first].run].commit;
        if (commits > most_commits)
            break;
    }
    const size_t start = first > EARLIER_RUNS ? first - EARLIER_RUNS : 0;
    double *values = ARENA_NEW(scratch, double, count - start);
    for (size_t i = start; i < count; i++)
        values[i - start] = points[i].value;
    struct step *steps = NULL;
    const size_t found = find_steps(scratch, values, count - start, &default_step_rule, &steps);
    return found && start + steps[found - 1].at > first ? start + steps[found - 1].at : first;
}

/* Student's prediction interval for one more run, about the median. */
static double margin_of(struct arena *scratch, const struct point *points, size_t count,
                        double median)
{
    double *distances = ARENA_NEW(scratch, double, 2 * count);
    for (size_t i = 0; i < count; i++)
        distances[i] = fabs(points[i].value - median);
    const struct level sorted = level_of(distances, count, distances + count);
    const double spike = SPIKE_DEVIATIONS * MAD_TO_DEVIATION * level_median(sorted);
    double squares = 0;
    size_t kept = 0;
    for (; kept < count && sorted.sorted[kept] <= spike; kept++)
        squares += sorted.sorted[kept] * sorted.sorted[kept];
    if (kept < SHORTEST_LEVEL || median == 0)
        return 0;
    const double deviation = sqrt(squares / (double)(kept - 1));
    return student_critical(MARGIN_CHANCE, kept - 1) * deviation * sqrt(1 + 1 / (double)kept) /
           fabs(median);
}

struct recent_level recent_level(const struct history *history, const struct point *points,
                                 size_t count, uint64_t most_commits)
{
    struct arena scratch = {0};
    const size_t first = first_of_level(&scratch, history, points, count, most_commits);
    count -= first;
    struct point *sorted = arena_copy(&scratch, points + first, count, sizeof *points);
    /* A point starts with its value. */
    qsort(sorted, count, sizeof *sorted, order_doubles);
    struct recent_level level = {.median = sorted[(count - 1) / 2]};
    level.margin = margin_of(&scratch, sorted, count, level.median.value);
    arena_free(&scratch);
    return level;
}
