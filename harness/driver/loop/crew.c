#include "harness/driver/loop/crew.h"

bool crew_is_ready(const struct crew *crew, const struct errand *errand)
{
    const struct seat *seat = &crew->seats[errand->order->side];
    return seat->worker.child && seat->program == errand->row->benchmark->program &&
           seat->process == errand->order->process && seat->device == errand->row->device;
}

static bool start(struct crew *crew, const struct errand *errand, struct error *error)
{
    const struct plan_row *row = errand->row;
    struct seat *seat = &crew->seats[errand->order->side];
    *seat = (struct seat){.program = row->benchmark->program,
                          .process = errand->order->process,
                          .device = row->device};
    if (!worker_start(&seat->worker, &seat->program->start, false, error))
        return false;
    struct request request = errand->request;
    request.kind = REQUEST_OPEN;
    worker_send(&seat->worker, &request);
    return true;
}

static enum answer await_start(struct seat *seat, struct patience patience, struct error *error)
{
    struct arena arena = {0};
    struct message nothing;
    enum answer answer = worker_await(&seat->worker, patience, &arena, &nothing, error);
    arena_free(&arena);
    /* Checked once it is loaded, so that no build can slip in between. */
    if (program_is_unchanged(seat->program, error))
        return answer;
    worker_stop(&seat->worker);
    return REFUSED;
}

enum answer crew_prepare(struct crew *crew, const struct errand *errand, const struct errand *next,
                         struct patience patience, struct error *error)
{
    struct seat *own = &crew->seats[errand->order->side];
    struct seat *other = &crew->seats[!errand->order->side];
    struct error shows_at_its_turn;
    const bool alone = errand->order->alone;
    if (next && (alone || next->order->side == errand->order->side || crew_is_ready(crew, next) ||
                 next->row->device != errand->row->device))
        next = NULL;
    if (next || alone)
        crew_stop(crew);
    worker_stop(&own->worker);
    if (!start(crew, errand, error))
        return REFUSED;
    if (!next || !start(crew, next, &shows_at_its_turn))
        return await_start(own, patience, error);
    enum answer answer = await_start(own, patience, error);
    await_start(other, patience, &shows_at_its_turn);
    /* Two programs that each claim a share of the free memory may both claim too much. */
    if (answer == CRASHED && start(crew, errand, error))
        answer = await_start(own, patience, error);
    return answer;
}

enum answer crew_visit(struct crew *crew, const struct errand *errand, struct patience patience,
                       struct visit *visit, struct error *error)
{
    struct worker *worker = &crew->seats[errand->order->side].worker;
    struct message reply;
    worker_send(worker, &errand->request);
    enum answer answer = worker_await(worker, patience, visit->arena, &reply, error);
    if (answer == ANSWERED && !visit_decode(visit->arena, reply, visit))
        visit_end(visit, ROW_ERROR, "the worker's memory was corrupted");
    if (visit->state == ROW_ERROR) {
        worker->ends_itself = false;
        worker_stop(worker);
    }
    return answer;
}

int crew_count_on(const struct crew *crew, int device)
{
    int count = 0;
    for (int side = REF; side <= CMP; side++)
        count += crew->seats[side].worker.child && crew->seats[side].device == device;
    return count;
}

void crew_stop(struct crew *crew)
{
    for (int side = REF; side <= CMP; side++)
        worker_dismiss(&crew->seats[side].worker);
    for (int side = REF; side <= CMP; side++)
        worker_stop(&crew->seats[side].worker);
}
