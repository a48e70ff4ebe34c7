#include "harness/driver/loop/loop.h"

#include "harness/driver/loop/visits.h"
#include "harness/protocol/clock.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#define DEFAULT_HANG_MARGIN 60.0

struct loop *loop_new(struct arena *arena)
{
    struct loop *loop = ARENA_NEW(arena, struct loop, 1);
    loop->arena = arena;
    loop->sampling = default_sampling;
    loop->workers = (struct workers){.arena = arena, .notes = &loop->notes};
    loop->deadline = INFINITY;
    return loop;
}

double loop_hang_timeout(const struct loop *loop)
{
    return loop->hang_timeout > 0 ? loop->hang_timeout
                                  : loop->sampling.timeout + DEFAULT_HANG_MARGIN;
}

void loop_note(struct loop *loop, const char *format, ...)
{
    char text[sizeof(struct error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (name_set_find(&loop->notes, text) == NAME_ABSENT)
        name_set_add(loop->arena, &loop->notes, arena_text(loop->arena, text));
}

struct policy_row loop_policy_row(const struct loop *loop, const struct plan_row *row)
{
    const struct program *program = row->benchmark->program;
    return (struct policy_row){(size_t)program,
                               row->device != NO_DEVICE && !program->start.kind->visit_many &&
                                   !loop->sampling.no_device_time && !loop->sampling.profile};
}

/* The time left is that of this pass, since later ones depend on what it finds. */
static void show_progress(struct loop *loop, const struct policy *policy, const struct job *job)
{
    const double now = monotonic_seconds();
    const double left = (now - loop->pass_started) / (double)policy->rows_done *
                        (double)(policy->rows_due - policy->rows_done);
    progress_show(&loop->progress, isfinite(left) ? fmin(left, loop->deadline - now) : NAN,
                  "pass %u [%zu/%zu] %s", job->request.process + 1, policy->rows_done + 1,
                  policy->rows_due, plan_row_label(job->visit.arena, job->row));
}

static bool recover(struct loop *loop, struct job *job)
{
    struct message message;
    return journal_read(&loop->journal, journal_key(&job->request), job->visit.arena, &message) &&
           visit_decode(job->visit.arena, message, &job->visit);
}

/* Gives ANSWERED where the policy can have the job's visit, whatever became of the row. */
static enum answer store(struct loop *loop, struct job *job, struct error *error)
{
    if (job->answer == REFUSED || job->answer == INTERRUPTED)
        *error = job->cause;
    if (job->answer == REFUSED || job->answer == INTERRUPTED || job->answer == CUT_OFF)
        return job->answer;
    /* A scheduler may kill the worker a moment before us, so a resumed run tries that again. */
    return job->answer == KILLED ||
                   journal_add(&loop->journal, journal_key(&job->request),
                               wire_encode(job->visit.arena, visit_code, &job->visit), error)
               ? ANSWERED
               : REFUSED;
}

static void hand_over(struct loop *loop, const struct workload *workload, struct job *job)
{
    const struct request *request = &job->request;
    job->visit.process = request->process;
    for (size_t i = 0; i < job->visit.note_count; i++)
        loop_note(loop, "%s", job->visit.notes[i]);
    tally_add(loop->arena, &workload->tallies[request->side][request->row], &job->visit);
    workload->policy->take(workload->policy, request, &job->visit);
}

static bool goes_with_next(struct loop *loop, struct due_requests due, struct job jobs[2])
{
    const struct request *next = due.first + 1;
    if (!due.first->in_turns || next == due.end || next->row != due.first->row ||
        journal_has(&loop->journal, journal_key(next)))
        return false;
    jobs[1] = job_for(due.workload, next, jobs->visit.arena);
    return !is_black_box(&jobs[0]) && !is_black_box(&jobs[1]);
}

/* Carries out the first request, with the second if they take turns, and moves past them. */
static enum answer carry_out(struct loop *loop, struct due_requests *due, struct arena *arena,
                             struct error *error)
{
    struct job jobs[2] = {job_for(due->workload, due->first, arena)};
    if (recover(loop, jobs)) {
        hand_over(loop, due->workload, jobs);
        due->first++;
        return ANSWERED;
    }
    const size_t count = goes_with_next(loop, *due, jobs) ? 2 : 1;
    if (progress_is_due(&loop->progress))
        show_progress(loop, due->workload->policy, jobs);
    make_visits(loop, *due, jobs, count);
    enum answer worst = ANSWERED;
    for (size_t i = 0; i < count && (worst == ANSWERED || worst == CUT_OFF); i++) {
        const enum answer answer = store(loop, &jobs[i], error);
        if (answer == ANSWERED)
            hand_over(loop, due->workload, &jobs[i]);
        else
            worst = answer;
    }
    due->first += count;
    return worst;
}

bool loop_run(struct loop *loop, const struct workload *workload, struct error *error)
{
    struct policy *policy = workload->policy;
    struct due_requests due = {.workload = workload};
    enum answer answer = ANSWERED;
    unsigned pass = UINT_MAX;
    catch_interrupts();
    for (size_t count = 0; answer == ANSWERED && (count = policy->next(policy, &due.first));) {
        if (due.first->process != pass)
            loop->pass_started = monotonic_seconds();
        pass = due.first->process;
        for (due.end = due.first + count; answer == ANSWERED && due.first < due.end;) {
            struct arena scratch = {0};
            answer = carry_out(loop, &due, &scratch, error);
            arena_free(&scratch);
        }
    }
    if (!workload->keeps_workers)
        workers_stop(&loop->workers);
    for (int side = REF; side <= CMP; side++)
        visit_queue_clear(&loop->visit_queues[side]);
    progress_clear(&loop->progress);
    return answer == ANSWERED || answer == CUT_OFF;
}

void loop_end(struct loop *loop)
{
    workers_stop(&loop->workers);
    machine_release(&loop->machine);
    progress_clear(&loop->progress);
}
