#include "harness/driver/loop/machine.h"

#include "harness/driver/loop/gpu_lock.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#define SURVEY_SECONDS 120.0

static bool ask(struct machine *machine, struct request request, void *answer, size_t size,
                struct error *error)
{
    struct worker *query_worker = &machine->query_worker;
    if (!query_worker->child &&
        !worker_start(query_worker, &(struct program_start){0}, false, error))
        return false;
    struct arena arena = {0};
    struct message reply = {0};
    worker_send(query_worker, &request);
    bool answered = worker_await(query_worker, (struct timeouts){SURVEY_SECONDS, INFINITY}, &arena,
                                 &reply, error) == ANSWERED &&
                    reply.size == size;
    if (answered)
        memcpy(answer, reply.bytes, size);
    arena_free(&arena);
    return answered;
}

bool machine_survey(struct machine *machine, struct error *error)
{
    if (machine->survey.count)
        return true;
    return ask(machine, (struct request){.kind = REQUEST_SURVEY}, &machine->survey,
               sizeof machine->survey, error) &&
           (machine->survey.count || FAIL(error, "the driver lists none"));
}

static void unlock(struct machine *machine)
{
    if (machine->held && machine->lock >= 0)
        close(machine->lock);
    machine->held = NULL;
}

bool machine_hold(struct machine *machine, int gpu, struct error *error)
{
    unlock(machine);
    machine->held = &machine->survey.gpus[gpu];
    machine->lock = gpu_lock(machine->held, error);
    return machine->lock >= 0;
}

int machine_occupants(struct machine *machine)
{
    int count = -1;
    struct error unknown;
    struct request request = {.kind = REQUEST_OCCUPANTS, .gpu_uuid = machine->held->uuid};
    return ask(machine, request, &count, sizeof count, &unknown) ? count : -1;
}

void machine_release(struct machine *machine)
{
    unlock(machine);
    worker_kill(&machine->query_worker);
}
