#include "harness/driver/loop/loop.h"

#include "harness/protocol/clock.h"

#include <stdarg.h>
#include <stdio.h>

#define DEFAULT_HANG_MARGIN 60.0

/* A deadline may come before --hang-timeout does. A visit that it cuts off counts as hung if it
 * took this much longer than the row's earlier ones. */
#define HUNG_SECONDS 1.0
#define HUNG_FACTOR 5.0

/* Asking the driver who else is on the GPU takes as long as a short visit. */
#define OCCUPANTS_SECONDS 0.5

/* The orders that a policy gave at once. */
struct batch {
    struct loop *loop;
    const struct agenda *agenda;
    const struct order *orders;
    size_t count, done;
    double started;
    struct error *error;
};

struct loop *loop_new(struct arena *arena)
{
    struct loop *loop = ARENA_NEW(arena, struct loop, 1);
    loop->arena = arena;
    loop->sampling = default_sampling;
    loop->deadline = INFINITY;
    return loop;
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

static uint64_t journal_key(const struct order *order)
{
    return (uint64_t)order->row << 32 | (uint64_t)order->process << 1 | (uint64_t)order->side;
}

static struct errand errand_for(const struct agenda *agenda, const struct order *order,
                                struct arena *arena)
{
    const struct plan_row *row = agenda->row(agenda->context, order);
    const struct plan_benchmark *benchmark = row->benchmark;
    const struct visit *earlier = agenda->tallies[order->side][order->row].sum;
    struct named_text *axes = ARENA_NEW(arena, struct named_text, row->axis_count);
    for (size_t i = 0; i < row->axis_count; i++)
        axes[i] = (struct named_text){row->axes[i].name, row->axes[i].text};
    struct request request = {
        .kind = REQUEST_VISIT,
        .device = row->device,
        .benchmark = (size_t)(benchmark->description - benchmark->program->description->benchmarks),
        .axes = {axes, row->axis_count},
        .options = benchmark->options,
        .thorough = order->thorough,
        .traced = order->traced,
        .samples = order->samples,
        .least_samples = order->least_samples,
        .traced_samples = order->traced_samples,
        .seconds = order->seconds,
        .synchronizes = earlier && earlier->synchronizes,
        .padded = agenda->planted > 0,
        .planted = order->side == CMP ? agenda->planted : 0};
    return (struct errand){order, row, request};
}

static struct patience patience_of(const struct loop *loop)
{
    return (struct patience){loop->hang_timeout > 0 ? loop->hang_timeout
                                                    : loop->sampling.timeout + DEFAULT_HANG_MARGIN,
                             loop->deadline};
}

static void hold_gpu(struct loop *loop, int gpu)
{
    struct machine *machine = &loop->machine;
    struct error unlocked;
    if (gpu == NO_DEVICE || machine->held == &machine->survey.gpus[gpu])
        return;
    crew_stop(&loop->crew);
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
        loop->gpu_is_shared = count > crew_count_on(&loop->crew, gpu);
        loop->occupants_due = monotonic_seconds() + OCCUPANTS_SECONDS;
    }
    visit->warnings |= loop->gpu_is_shared ? WARNING_SHARED_GPU : 0;
}

static enum answer ask_worker(const struct batch *batch, const struct errand *errand,
                              const struct errand *next, struct visit *visit, struct error *cause)
{
    struct loop *loop = batch->loop;
    enum answer answer = ANSWERED;
    if (!crew_is_ready(&loop->crew, errand))
        answer = crew_prepare(&loop->crew, errand, next, patience_of(loop), cause);
    if (answer != ANSWERED)
        return answer;
    double start = monotonic_seconds();
    answer = crew_visit(&loop->crew, errand, patience_of(loop), visit, cause);
    const struct tally *tally = &batch->agenda->tallies[errand->order->side][errand->order->row];
    if (answer == CUT_OFF && tally->visits &&
        monotonic_seconds() - start > HUNG_SECONDS + HUNG_FACTOR * tally->longest_visit) {
        error_set(cause, "hung until the time limit (--budget) ended");
        return KILLED;
    }
    return answer;
}

static enum answer ask_for_many(const struct batch *batch, const struct errand *first,
                                struct visit *visit, struct error *cause)
{
    struct loop *loop = batch->loop;
    const struct plan_row *row = first->row;
    struct backlog *backlog = &loop->backlogs[first->order->side];
    if (backlog->taken == backlog->count) {
        struct errand *errands = NULL;
        size_t count = 0;
        for (const struct order *order = first->order;
             order < batch->orders + batch->count && count < BACKLOG_ROWS; order++) {
            if (order->side != first->order->side ||
                journal_has(&loop->journal, journal_key(order)))
                continue;
            struct errand errand = errand_for(batch->agenda, order, visit->arena);
            if (errand.row->benchmark->program != row->benchmark->program ||
                errand.row->device != row->device)
                break;
            *ARENA_APPEND(visit->arena, errands, count) = errand;
        }
        crew_stop(&loop->crew);
        const char *gpu_uuid = row->device == NO_DEVICE ? NULL : loop->machine.held->uuid;
        enum answer answer =
            backlog_fill(backlog, errands, count, gpu_uuid, patience_of(loop), cause);
        if (answer == CRASHED)
            visit_end(visit, ROW_ERROR, "%s", cause->text);
        if (answer != ANSWERED)
            return answer;
    }
    *visit = backlog->visits[backlog->taken++];
    return ANSWERED;
}

static bool visits_many(const struct errand *errand)
{
    return errand->row->benchmark->program->start.kind->visit_many;
}

static enum answer make_visit(const struct batch *batch, struct visit *visit, struct error *cause)
{
    struct loop *loop = batch->loop;
    const struct order *order = &batch->orders[batch->done];
    struct errand errand = errand_for(batch->agenda, order, visit->arena);
    struct errand next = {0};
    if (batch->done + 1 < batch->count)
        next = errand_for(batch->agenda, order + 1, visit->arena);
    hold_gpu(loop, errand.row->device);
    double start = monotonic_seconds();
    if (start >= loop->deadline)
        return CUT_OFF;
    if (visits_many(&errand))
        return ask_for_many(batch, &errand, visit, cause);
    enum answer answer =
        ask_worker(batch, &errand, next.order && !visits_many(&next) ? &next : NULL, visit, cause);
    if (visit->lacked_memory && loop->crew.seats[!order->side].worker.child) {
        crew_stop(&loop->crew);
        *visit = (struct visit){.arena = visit->arena};
        answer = ask_worker(batch, &errand, NULL, visit, cause);
    }
    if (answer == CRASHED || answer == KILLED)
        visit_end(visit, ROW_ERROR, "%s", cause->text);
    if (answer == ANSWERED)
        look_for_occupants(loop, errand.row->device, visit);
    visit->seconds = monotonic_seconds() - start;
    return answer;
}

static void show_progress(const struct batch *batch, struct arena *arena)
{
    const struct agenda *agenda = batch->agenda;
    const struct order *order = &batch->orders[batch->done];
    double now = monotonic_seconds();
    double left = agenda->seconds_left ? agenda->seconds_left(agenda->policy)
                                       : (now - batch->started) / (double)batch->done *
                                             (double)(batch->count - batch->done);
    progress_show(&batch->loop->progress,
                  isfinite(left) ? fmin(left, batch->loop->deadline - now) : NAN,
                  "pass %u [%zu/%zu] %s", order->process + 1, batch->done + 1, batch->count,
                  plan_row_label(arena, agenda->row(agenda->context, order)));
}

/* Gives ANSWERED where the policy got its visit, whatever became of the row. */
static enum answer carry_out(const struct batch *batch, struct arena *arena)
{
    struct loop *loop = batch->loop;
    const struct order *order = &batch->orders[batch->done];
    struct visit visit = {.arena = arena};
    struct message recovered;
    if (!journal_read(&loop->journal, journal_key(order), arena, &recovered) ||
        !visit_decode(arena, recovered, &visit)) {
        if (progress_is_due(&loop->progress))
            show_progress(batch, arena);
        struct error cause;
        enum answer answer = make_visit(batch, &visit, &cause);
        if (answer == REFUSED || answer == INTERRUPTED)
            *batch->error = cause;
        if (answer == REFUSED || answer == INTERRUPTED || answer == CUT_OFF)
            return answer;
        /* A scheduler may kill the worker a moment before us; a resumed run tries again. */
        if (answer != KILLED && !journal_add(&loop->journal, journal_key(order),
                                             wire_encode(arena, visit_code, &visit), batch->error))
            return REFUSED;
    }
    for (size_t i = 0; i < visit.note_count; i++)
        loop_note(loop, "%s", visit.notes[i]);
    tally_add(loop->arena, &batch->agenda->tallies[order->side][order->row], &visit);
    batch->agenda->policy->take(batch->agenda->policy, order, &visit);
    return ANSWERED;
}

bool loop_run(struct loop *loop, const struct agenda *agenda, struct error *error)
{
    struct batch batch = {.loop = loop, .agenda = agenda, .error = error};
    enum answer answer = ANSWERED;
    catch_interrupts();
    while (answer == ANSWERED &&
           (batch.count = agenda->policy->next(agenda->policy, &batch.orders))) {
        batch.started = monotonic_seconds();
        for (batch.done = 0; answer == ANSWERED && batch.done < batch.count; batch.done++) {
            struct arena scratch = {0};
            answer = carry_out(&batch, &scratch);
            arena_free(&scratch);
        }
    }
    if (!agenda->keeps_workers)
        crew_stop(&loop->crew);
    for (int side = REF; side <= CMP; side++)
        backlog_clear(&loop->backlogs[side]);
    progress_clear(&loop->progress);
    return answer == ANSWERED || answer == CUT_OFF;
}

void loop_end(struct loop *loop)
{
    crew_stop(&loop->crew);
    machine_release(&loop->machine);
    progress_clear(&loop->progress);
}
