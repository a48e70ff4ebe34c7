#include "harness/driver/loop/workers.h"

#include "harness/protocol/clock.h"

#include <string.h>

static struct side_worker *worker_for(struct workers *workers, const struct job *job)
{
    return &workers->sides[job->request.side];
}

static bool is_ready(struct workers *workers, const struct job *job)
{
    const struct side_worker *side = worker_for(workers, job);
    return side->worker.child && side->program == job->row->benchmark->program &&
           side->process == job->request.process && side->device == job->request.device &&
           (job->request.traced || !side->only_traces);
}

static void stop(struct workers *workers, struct side_worker *side)
{
    const char *fault = worker_stop(&side->worker);
    if (fault)
        name_set_add(workers->arena, workers->notes, arena_text(workers->arena, fault));
}

void workers_stop(struct workers *workers)
{
    for (int side = REF; side <= CMP; side++)
        worker_dismiss(&workers->sides[side].worker);
    for (int side = REF; side <= CMP; side++)
        stop(workers, &workers->sides[side]);
}

static bool start(struct workers *workers, const struct job *job, struct error *error)
{
    struct side_worker *side = worker_for(workers, job);
    *side = (struct side_worker){.program = job->row->benchmark->program,
                                 .process = job->request.process,
                                 .device = job->request.device};
    if (!worker_start(&side->worker, &side->program->start, false, error))
        return false;
    struct request request = job->request;
    request.kind = REQUEST_OPEN;
    worker_send(&side->worker, &request);
    return true;
}

static enum answer await_start(struct side_worker *side, struct timeouts timeouts,
                               struct error *error)
{
    struct arena arena = {0};
    struct message nothing;
    enum answer answer = worker_await(&side->worker, timeouts, &arena, &nothing, error);
    arena_free(&arena);
    /* Checked once it is loaded, so that no build can slip in between. */
    if (program_is_unchanged(side->program, error))
        return answer;
    worker_kill(&side->worker);
    return REFUSED;
}

void workers_prepare(struct workers *workers, struct job *job, const struct job *next,
                     struct timeouts timeouts)
{
    struct side_worker *own = worker_for(workers, job);
    struct error shows_at_its_turn;
    job->answer = ANSWERED;
    if (is_ready(workers, job))
        return;
    const bool alone = job->request.alone;
    const bool with_next = next && !alone && next->request.side != job->request.side &&
                           next->request.device == job->request.device && !is_ready(workers, next);
    if (with_next || alone)
        workers_stop(workers);
    stop(workers, own);
    if (!start(workers, job, &job->cause)) {
        job->answer = REFUSED;
        return;
    }
    const bool both_start = with_next && start(workers, next, &shows_at_its_turn);
    job->answer = await_start(own, timeouts, &job->cause);
    if (both_start)
        await_start(worker_for(workers, next), timeouts, &shows_at_its_turn);
    /* Two programs that each claim a share of the free memory may both claim too much. */
    if (both_start && job->answer == CRASHED && start(workers, job, &job->cause))
        job->answer = await_start(own, timeouts, &job->cause);
}

/* Lets the job's worker run until it pauses, which sets `turn`, or ends its visit. */
static void run_job(struct workers *workers, struct job *job, struct turn *turn,
                    struct timeouts timeouts)
{
    struct side_worker *side = worker_for(workers, job);
    struct visit *visit = &job->visit;
    struct message reply;
    const double start = monotonic_seconds();
    if (job->answer == PAUSED)
        worker_resume(&side->worker, *turn);
    else
        worker_send(&side->worker, &job->request);
    job->answer = worker_await(&side->worker, timeouts, visit->arena, &reply, &job->cause);
    job->seconds += monotonic_seconds() - start;
    if (job->answer == PAUSED)
        memcpy(turn, reply.bytes, sizeof *turn);
    if (job->answer == ANSWERED && !visit_decode(visit->arena, reply, visit))
        visit_end(visit, ROW_ERROR, "the worker's memory was corrupted");
    side->only_traces |= visit->tracer_stays;
    if (visit->state == ROW_ERROR)
        worker_kill(&side->worker);
}

/* A side that has all its samples waits for the other, since freeing its data would slow that. */
void workers_visit(struct workers *workers, struct job *jobs, size_t count,
                   struct timeouts timeouts)
{
    struct turn turn = {.core = -1};
    bool sampling[2] = {false, false};
    for (size_t i = 0; i < count; i++) {
        sampling[i] = jobs[i].answer == ANSWERED;
        jobs[i].request.in_turns = count > 1;
    }
    for (size_t i = 0; sampling[0] || sampling[1]; i = !i) {
        if (!sampling[i])
            continue;
        run_job(workers, &jobs[i], &turn, timeouts);
        sampling[i] = jobs[i].answer == PAUSED && !turn.last;
    }
    for (size_t i = 0; i < count; i++)
        while (jobs[i].answer == PAUSED)
            run_job(workers, &jobs[i], &turn, timeouts);
}

int workers_on(const struct workers *workers, int device)
{
    int count = 0;
    for (int side = REF; side <= CMP; side++)
        count += workers->sides[side].worker.child && workers->sides[side].device == device;
    return count;
}
