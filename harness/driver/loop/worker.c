#include "harness/driver/loop/worker.h"

#include "harness/driver/loop/channel.h"
#include "harness/worker/device/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100, MAX_REPLY_BYTES = 1 << 28, CANNOT_START = 127 };

static volatile sig_atomic_t interrupt_seen;

static void note_interrupt(int signal_number)
{
    interrupt_seen = signal_number;
}

void catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupted(void)
{
    return interrupt_seen;
}

/* A new program image, not a bare fork, so that each worker has its own address layout. */
static _Noreturn void become_worker(int channel, pid_t parent)
{
    /* The worker dies with the program, and leaves interrupts for the program to act on. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    /* What modules print must not mix with results on standard output. */
    if (getppid() == parent && dup2(channel, WORKER_CHANNEL) >= 0 &&
        fcntl(WORKER_CHANNEL, F_SETFD, 0) == 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
        execl("/proc/self/exe", "warpmark", "worker", (char *)NULL);
    _exit(CANNOT_START);
}

static bool start(struct worker *worker, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "cannot start a worker: %s", strerror(errno));
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0)
        become_worker(ends[1], parent);
    if (pid < 0) {
        error_set(error, "cannot start a worker: %s", strerror(errno));
        close(ends[0]);
    } else {
        *worker = (struct worker){pid, ends[0]};
    }
    close(ends[1]);
    return pid > 0;
}

static int reap(struct worker *worker)
{
    int status = 0;
    kill(worker->pid, SIGKILL);
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    close(worker->channel);
    *worker = (struct worker){0};
    return status;
}

void worker_stop(struct worker *worker)
{
    if (worker->pid)
        reap(worker);
}

static enum answer explain_death(struct worker *worker, struct error *error)
{
    int status = reap(worker);
    if (!WIFSIGNALED(status)) {
        error_set(error, "the worker exited with status %d", WEXITSTATUS(status));
        return CRASHED;
    }
    if (WTERMSIG(status) == SIGKILL) {
        error_set(error, "the worker was killed, perhaps for want of memory");
        return KILLED;
    }
    error_set(error, "crashed: %s", strsignal(WTERMSIG(status)));
    return CRASHED;
}

static enum answer await_reply(struct worker *worker, double timeout, struct error *error)
{
    double deadline = monotonic_seconds() + timeout;
    struct pollfd channel = {.fd = worker->channel, .events = POLLIN};
    for (;;) {
        double left = deadline - monotonic_seconds();
        if (interrupted() || left <= 0)
            break;
        if (poll(&channel, 1, (int)fmin(POLL_MILLISECONDS, ceil(left * 1000))) > 0)
            return ANSWERED;
    }
    worker_stop(worker);
    if (interrupted()) {
        error_set(error, "interrupted");
        return INTERRUPTED;
    }
    error_set(error, "hung: no answer within %g s (see --hang-timeout)", timeout);
    return TIMED_OUT;
}

enum answer worker_ask(struct worker *worker, const struct job *job, double timeout,
                       struct arena *arena, struct answer_data *data, struct error *error)
{
    if (!worker->pid && !start(worker, error))
        return REFUSED;
    if (!channel_send(worker->channel, job, sizeof *job))
        return explain_death(worker, error);
    enum answer answer = await_reply(worker, timeout, error);
    if (answer != ANSWERED)
        return answer;

    struct reply_header header;
    if (!channel_receive(worker->channel, &header, sizeof header) || header.bytes > MAX_REPLY_BYTES)
        return explain_death(worker, error);
    *data = (struct answer_data){arena_array(arena, header.bytes + 1, 1), header.bytes};
    if (!channel_receive(worker->channel, data->bytes, data->size))
        return explain_death(worker, error);
    if (header.refused)
        error_set(error, "%s", data->bytes);
    return header.refused ? REFUSED : ANSWERED;
}
