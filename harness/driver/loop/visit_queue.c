#include "harness/driver/loop/visit_queue.h"

#include "harness/protocol/clock.h"

void visit_queue_clear(struct visit_queue *visit_queue)
{
    arena_free(&visit_queue->arena);
    *visit_queue = (struct visit_queue){0};
}

enum answer visit_queue_fill(struct visit_queue *visit_queue, const struct program *program,
                             const struct request *requests, size_t count, const char *gpu_uuid,
                             struct timeouts timeouts, struct error *error)
{
    visit_queue_clear(visit_queue);
    visit_queue->visits = ARENA_NEW(&visit_queue->arena, struct visit, count);
    double start = monotonic_seconds();
    struct visit_batch batch = {&program->start, program->description, gpu_uuid, requests, count};
    enum answer answer;
    /* A crash loses the whole file, and does not say whose it was. */
    while ((answer = program->start.kind->visit_many(&batch, timeouts, &visit_queue->arena,
                                                     visit_queue->visits, error)) == CRASHED &&
           batch.count > 1)
        batch.count /= 2;
    if (!program_is_unchanged(program, error))
        return REFUSED;
    visit_queue->count = answer == ANSWERED ? batch.count : 0;
    for (size_t i = 0; i < visit_queue->count; i++)
        visit_queue->visits[i].seconds = (monotonic_seconds() - start) / (double)visit_queue->count;
    return answer;
}
