#include "harness/driver/loop/stalls.h"

#include "results/result.h"

/* The host's routine interrupts cost a visit about a third of this. */
#define STALL_SECONDS 100e-6

enum { VISITS_FOR_A_STALL = 8 };

/* Against the visit's own median, so that a visit which is slower throughout is no stall. */
static bool has_stall(const float *times, size_t count)
{
    struct arena scratch = {0};
    struct timing timing = timing_from_samples(&scratch, times, count);
    arena_free(&scratch);
    return (timing.mean - timing.median) * (double)count > STALL_SECONDS;
}

struct side_outcome stalls_left_out(struct arena *arena, const struct side_outcome *all,
                                    const size_t *visit_sizes, size_t visits)
{
    if (visits < VISITS_FOR_A_STALL)
        return *all;
    struct side_outcome steady = *all;
    steady.times = steady.clocks = (struct series){0};
    size_t stalls = 0;
    for (size_t visit = 0, first = 0; visit < visits; first += visit_sizes[visit++]) {
        if (has_stall(all->times.values + first, visit_sizes[visit])) {
            stalls++;
            continue;
        }
        for (size_t i = first; i < first + visit_sizes[visit]; i++) {
            series_add(arena, &steady.times, all->times.values[i]);
            series_add(arena, &steady.clocks, all->clocks.values[i]);
        }
    }
    return stalls <= visits / VISITS_FOR_A_STALL ? steady : *all;
}
