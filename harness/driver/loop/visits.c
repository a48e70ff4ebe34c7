#include "harness/driver/loop/visits.h"

#include "harness/protocol/clock.h"

/* A deadline may come before --hang-timeout does. A visit that it cuts off counts as hung if it
 * took this much longer than the row's earlier ones. */
#define HUNG_SECONDS 1.0
#define HUNG_FACTOR 5.0

/* Asking the driver who else is on the GPU takes as long as a short visit. */
#define OCCUPANTS_SECONDS 0.5

uint64_t journal_key(const struct request *request)
{
    return (uint64_t)request->row << 32 | (uint64_t)request->process << 2 |
           (uint64_t)request->traced << 1 | (uint64_t)request->side;
}

struct job job_for(const struct workload *workload, const struct request *request,
                   struct arena *arena)
{
    const struct plan_row *row = workload->row(workload->context, request);
    const struct plan_benchmark *benchmark = row->benchmark;
    const struct visit *earlier = workload->tallies[request->side][request->row].sum;
    struct named_text *axes = ARENA_NEW(arena, struct named_text, row->axis_count);
    for (size_t i = 0; i < row->axis_count; i++)
        axes[i] = (struct named_text){row->axes[i].name, row->axes[i].text};
    struct job job = {.row = row, .request = *request, .visit.arena = arena};
    job.request.kind = REQUEST_VISIT;
    job.request.device = row->device;
    job.request.benchmark =
        (size_t)(benchmark->description - benchmark->program->description->benchmarks);
    job.request.axes = (struct named_texts){axes, row->axis_count};
    job.request.options = benchmark->options;
    job.request.synchronizes = earlier && earlier->synchronizes;
    job.request.padded = workload->planted > 0;
    job.request.planted = request->side == CMP ? workload->planted : 0;
    return job;
}

static struct timeouts timeouts_of(const struct loop *loop)
{
    return (struct timeouts){loop_hang_timeout(loop), loop->deadline};
}

static void hold_gpu(struct loop *loop, int gpu)
{
    struct machine *machine = &loop->machine;
    struct error unlocked;
    if (gpu == NO_DEVICE || machine->held == &machine->survey.gpus[gpu])
        return;
    workers_stop(&loop->workers);
    double start = monotonic_seconds();
    if (!machine_hold(machine, gpu, &unlocked) && !interrupted())
        loop_note(loop, "%s", unlocked.text);
    double waited = monotonic_seconds() - start;
    loop->deadline += waited;
    loop->seconds_waited += waited;
    loop->occupants_due = 0;
}

static void look_for_occupants(struct loop *loop, int gpu, struct visit *visit)
{
    if (gpu == NO_DEVICE || visit->state != ROW_MEASURED)
        return;
    if (monotonic_seconds() > loop->occupants_due) {
        int count = machine_occupants(&loop->machine);
        if (count < 0)
            loop_note(loop, "The driver does not say whether other processes use GPU %d.", gpu);
        loop->gpu_is_shared = count > workers_on(&loop->workers, gpu);
        loop->occupants_due = monotonic_seconds() + OCCUPANTS_SECONDS;
    }
    visit->warnings |= loop->gpu_is_shared ? WARNING_SHARED_GPU : 0;
}

bool is_black_box(const struct job *job)
{
    return job->row->benchmark->program->start.kind->visit_many;
}

static void ask_black_box(struct loop *loop, struct due_requests due, struct job *job)
{
    const struct program *program = job->row->benchmark->program;
    struct visit_queue *visit_queue = &loop->visit_queues[job->request.side];
    struct arena *arena = job->visit.arena;
    job->answer = ANSWERED;
    if (visit_queue->taken == visit_queue->count) {
        struct request *requests = NULL;
        size_t count = 0;
        for (const struct request *each = due.first; each < due.end && count < VISIT_QUEUE_ROWS;
             each++) {
            if (each->side != job->request.side || journal_has(&loop->journal, journal_key(each)))
                continue;
            const struct job later = job_for(due.workload, each, arena);
            if (later.row->benchmark->program != program || later.row->device != job->row->device)
                break;
            *ARENA_APPEND(arena, requests, count) = later.request;
        }
        workers_stop(&loop->workers);
        const char *gpu_uuid = job->row->device == NO_DEVICE ? NULL : loop->machine.held->uuid;
        job->answer = visit_queue_fill(visit_queue, program, requests, count, gpu_uuid,
                                       timeouts_of(loop), &job->cause);
    }
    if (job->answer == ANSWERED)
        job->visit = visit_queue->visits[visit_queue->taken++];
}

static void ask_workers(struct loop *loop, const struct workload *workload, struct job *jobs,
                        size_t count, const struct job *next)
{
    for (size_t i = 0; i < count; i++)
        workers_prepare(&loop->workers, &jobs[i], i + 1 < count ? &jobs[i + 1] : next,
                        timeouts_of(loop));
    workers_visit(&loop->workers, jobs, count, timeouts_of(loop));
    for (struct job *job = jobs; job < jobs + count; job++) {
        const struct tally *tally = &workload->tallies[job->request.side][job->request.row];
        if (job->answer == CUT_OFF && tally->sum &&
            job->seconds > HUNG_SECONDS + HUNG_FACTOR * tally->longest_visit) {
            error_set(&job->cause, "hung until the time limit (--budget) ended");
            job->answer = KILLED;
        }
        if (job->answer == ANSWERED)
            look_for_occupants(loop, job->row->device, &job->visit);
        job->visit.seconds = job->seconds;
    }
}

/* The memory that a row lacked may be held by the other side, or kept from earlier rows. */
static void retry_alone(struct loop *loop, const struct workload *workload, struct job *job)
{
    workers_stop(&loop->workers);
    job->visit = (struct visit){.arena = job->visit.arena};
    ask_workers(loop, workload, job, 1, NULL);
}

void make_visits(struct loop *loop, struct due_requests due, struct job *jobs, size_t count)
{
    struct job next = {0};
    if (due.first + count < due.end)
        next = job_for(due.workload, due.first + count, jobs->visit.arena);
    hold_gpu(loop, jobs->row->device);
    if (monotonic_seconds() >= loop->deadline) {
        for (size_t i = 0; i < count; i++)
            jobs[i].answer = CUT_OFF;
        return;
    }
    if (is_black_box(jobs))
        ask_black_box(loop, due, jobs);
    else
        ask_workers(loop, due.workload, jobs, count,
                    next.row && !is_black_box(&next) ? &next : NULL);
    for (struct job *job = jobs; job < jobs + count; job++) {
        if (job->visit.lacked_memory && !is_black_box(job))
            retry_alone(loop, due.workload, job);
        if (job->answer == CRASHED || job->answer == KILLED)
            visit_end(&job->visit, ROW_ERROR, "%s", job->cause.text);
    }
}
