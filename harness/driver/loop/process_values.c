#include "harness/driver/loop/process_values.h"

static const char *method_of(const struct ab_answer *answer)
{
    if (answer->by_parts)
        return "device time";
    return answer->found.by_means ? "means" : "typical times";
}

struct process_values process_values_of(struct arena *arena, const struct ab_answer *answer,
                                        int side)
{
    const struct paired_estimate *found = &answer->found;
    double *typicals = ARENA_NEW(arena, double, found->processes);
    double *means = ARENA_NEW(arena, double, found->processes);
    for (size_t i = 0; i < found->processes; i++) {
        typicals[i] = answer->pairs[i].times[BY_TYPICAL][side];
        means[i] = answer->pairs[i].times[BY_MEAN][side];
    }
    const struct paired_outcome outcome = {.ref = found->ref,
                                           .cmp = found->ref * (1 + found->estimate.change),
                                           .low = found->estimate.low,
                                           .high = found->estimate.high,
                                           .trend = answer->trend,
                                           .processes = found->processes,
                                           .resolution = answer->resolution,
                                           .method = method_of(answer)};
    return (struct process_values){typicals, means, found->processes,
                                   side == CMP ? arena_copy(arena, &outcome, 1, sizeof outcome)
                                               : NULL};
}
