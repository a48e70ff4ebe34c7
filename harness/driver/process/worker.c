#include "harness/driver/process/worker.h"

#include "harness/protocol/channel.h"
#include "harness/protocol/clock.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100 };

/* A dying process closes its files before it has let go of a GPU. */
#define DYING_SECONDS 3.0
#define TEAR_DOWN_SECONDS 30.0

bool worker_start(struct worker *worker, const struct program_start *program, bool only_listing,
                  struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "cannot start a worker: %s", strerror(errno));
    /* What benchmarks print must not mix with results on standard output. */
    struct launch launch = {.output = STDERR_FILENO,
                            .errors = STDERR_FILENO,
                            .inherited = &ends[1],
                            .inherited_count = 1};
    struct arena arena = {0};
    const bool can_start = program_launch(&arena, program, only_listing, &launch, error);
    *worker = (struct worker){can_start ? child_start(&launch, error) : 0, ends[0], program->path};
    arena_free(&arena);
    close(ends[1]);
    if (!worker->child)
        close(ends[0]);
    return worker->child;
}

static int reap(struct worker *worker)
{
    child_kill(worker->child);
    int status = child_wait(worker->child);
    close(worker->channel);
    *worker = (struct worker){0};
    return status;
}

void worker_kill(struct worker *worker)
{
    if (worker->child)
        reap(worker);
}

void worker_dismiss(struct worker *worker)
{
    if (worker->child)
        shutdown(worker->channel, SHUT_RDWR);
}

const char *worker_stop(struct worker *worker)
{
    static struct error fault;
    const char *path = worker->path;
    if (!worker->child)
        return NULL;
    worker_dismiss(worker);
    const bool ended = child_ends_within(worker->child, TEAR_DOWN_SECONDS);
    const int status = reap(worker);
    if (!status || !path || interrupted())
        return NULL;
    if (!ended)
        error_set(&fault, "The tear-down of %s was stopped after %g s.", path, TEAR_DOWN_SECONDS);
    else if (WIFSIGNALED(status))
        error_set(&fault, "The tear-down of %s crashed: %s.", path, strsignal(WTERMSIG(status)));
    else
        error_set(&fault, "The tear-down of %s failed with status %d.", path, WEXITSTATUS(status));
    fprintf(stderr, "warpmark: %s\n", fault.text);
    return fault.text;
}

void worker_resume(struct worker *worker, struct turn turn)
{
    channel_send(worker->channel, MESSAGE_TURN, (struct message){(char *)&turn, sizeof turn});
}

void worker_send(struct worker *worker, const struct request *request)
{
    struct arena arena = {0};
    channel_send(worker->channel, MESSAGE_DATA, wire_encode(&arena, request_code, request));
    arena_free(&arena);
}

static enum answer explain_death(struct worker *worker, struct error *error)
{
    bool died = child_ends_within(worker->child, DYING_SECONDS);
    int status = reap(worker);
    if (!died)
        error_set(error, "the benchmark closed or wrote to the worker's descriptor %d",
                  WORKER_CHANNEL);
    else if (!WIFSIGNALED(status))
        error_set(error, "the worker exited with status %d", WEXITSTATUS(status));
    else if (WTERMSIG(status) == SIGKILL)
        error_set(error, "the worker was killed, perhaps for want of memory");
    else
        error_set(error, "crashed: %s", strsignal(WTERMSIG(status)));
    /* A scheduler ends all of a job's processes with one of these. */
    bool killed =
        died && WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM);
    return killed ? KILLED : CRASHED;
}

static enum answer await_message(struct worker *worker, struct timeouts timeouts,
                                 struct error *error)
{
    double hung_at = monotonic_seconds() + timeouts.silence;
    struct pollfd channel = {.fd = worker->channel, .events = POLLIN};
    for (;;) {
        double left = fmin(hung_at, timeouts.deadline) - monotonic_seconds();
        if (interrupted() || left <= 0)
            break;
        if (poll(&channel, 1, (int)fmin(POLL_MILLISECONDS, ceil(left * 1000))) > 0)
            return ANSWERED;
    }
    reap(worker);
    return answer_after_waiting("call returned", timeouts, hung_at < timeouts.deadline, error);
}

enum answer worker_await(struct worker *worker, struct timeouts timeouts, struct arena *arena,
                         struct message *reply, struct error *error)
{
    enum message_kind kind = MESSAGE_HEARTBEAT;
    while (kind == MESSAGE_HEARTBEAT) {
        enum answer answer = await_message(worker, timeouts, error);
        if (answer != ANSWERED)
            return answer;
        kind = channel_receive(worker->channel, arena, reply);
    }
    if (kind == MESSAGE_NONE)
        return explain_death(worker, error);
    if (kind == MESSAGE_DATA)
        return ANSWERED;
    if (kind == MESSAGE_TURN && reply->size == sizeof(struct turn))
        return PAUSED;
    error_set(error, "%s", reply->bytes);
    worker_kill(worker);
    return REFUSED;
}
