#include "harness/driver/policy/run.h"

struct run_state {
    struct policy policy;
    const struct policy_row *rows;
    size_t begun; /* rows */
    struct request *requests;
    size_t *disturbed; /* the rows that need a second visit */
    size_t disturbed_count;
};

static size_t next_requests(struct policy *policy, const struct request **requests)
{
    struct run_state *state = (struct run_state *)policy;
    size_t count = 0;
    *requests = state->requests;
    for (; count < state->disturbed_count; count++)
        state->requests[count] =
            (struct request){.row = state->disturbed[count], .extra_times = true};
    state->disturbed_count = 0;
    if (count)
        return count;

    const struct policy_row *first = &state->rows[state->begun];
    for (; state->begun < policy->rows_due && first[count].program == first->program; count++)
        state->requests[count] = (struct request){.row = state->begun++,
                                                  .thorough = true,
                                                  .extra_times = true,
                                                  .traced = first[count].traceable};
    return count;
}

static void take_visit(struct policy *policy, const struct request *request,
                       const struct visit *visit)
{
    struct run_state *state = (struct run_state *)policy;
    if (visit->disturbed && visit->state == ROW_MEASURED)
        state->disturbed[state->disturbed_count++] = request->row;
    else
        policy->rows_done++;
}

struct policy *run_policy(struct arena *arena, const struct policy_row *rows, size_t row_count)
{
    struct run_state *state = ARENA_NEW(arena, struct run_state, 1);
    *state = (struct run_state){.policy = {next_requests, take_visit, .rows_due = row_count},
                                .rows = rows,
                                .requests = ARENA_NEW(arena, struct request, row_count),
                                .disturbed = ARENA_NEW(arena, size_t, row_count)};
    return &state->policy;
}
