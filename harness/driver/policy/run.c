#include "harness/driver/policy/run.h"

struct run_state {
    struct policy policy;
    struct order *orders;
    size_t count, taken;
};

static size_t rows_left(struct policy *policy, const struct order **orders)
{
    const struct run_state *state = (struct run_state *)policy;
    *orders = state->orders + state->taken;
    return state->count - state->taken;
}

static void take_visit(struct policy *policy, const struct order *order, const struct visit *visit)
{
    (void)order;
    (void)visit;
    ((struct run_state *)policy)->taken++;
}

struct policy *run_policy(struct arena *arena, size_t row_count)
{
    struct run_state *state = ARENA_NEW(arena, struct run_state, 1);
    *state = (struct run_state){
        {rows_left, take_visit}, ARENA_NEW(arena, struct order, row_count), row_count, 0};
    for (size_t row = 0; row < row_count; row++)
        state->orders[row] = (struct order){.row = row, .thorough = true, .traced = true};
    return &state->policy;
}
