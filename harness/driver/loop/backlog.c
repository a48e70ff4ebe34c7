#include "harness/driver/loop/backlog.h"

#include "harness/protocol/clock.h"

void backlog_clear(struct backlog *backlog)
{
    arena_free(&backlog->arena);
    *backlog = (struct backlog){0};
}

enum answer backlog_fill(struct backlog *backlog, const struct program *program,
                         const struct request *requests, size_t count, const char *gpu_uuid,
                         struct patience patience, struct error *error)
{
    backlog_clear(backlog);
    backlog->visits = ARENA_NEW(&backlog->arena, struct visit, count);
    double start = monotonic_seconds();
    struct visit_batch batch = {&program->start, program->description, gpu_uuid, requests, count};
    enum answer answer;
    /* A crash loses the whole file, and does not say whose it was. */
    while ((answer = program->start.kind->visit_many(&batch, patience, &backlog->arena,
                                                     backlog->visits, error)) == CRASHED &&
           batch.count > 1)
        batch.count /= 2;
    if (!program_is_unchanged(program, error))
        return REFUSED;
    backlog->count = answer == ANSWERED ? batch.count : 0;
    for (size_t i = 0; i < backlog->count; i++)
        backlog->visits[i].seconds = (monotonic_seconds() - start) / (double)backlog->count;
    return answer;
}
