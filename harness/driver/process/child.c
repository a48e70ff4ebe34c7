#include "harness/driver/process/child.h"

#include "harness/protocol/clock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define STOP_SIGNAL SIGUSR1
#define POLL_SECONDS 0.002
enum { MAX_DESCRIPTORS = 8 };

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

void forget_interrupt(void)
{
    interrupt_seen = 0;
}

/* Apart from our terminal, it leaves the terminal's interrupts for us to act on. */
static _Noreturn void become_program(const struct launch *launch, const sigset_t *mask)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    int sources[MAX_DESCRIPTORS] = {open("/dev/null", O_RDONLY | O_CLOEXEC), launch->output,
                                    launch->errors};
    const int count = 3 + launch->inherited_count;
    /* Out of the way first, since one's source may be another's place. */
    for (int i = 0; i < count; i++)
        sources[i] =
            fcntl(i < 3 ? sources[i] : launch->inherited[i - 3], F_DUPFD_CLOEXEC, MAX_DESCRIPTORS);
    for (int i = 0; i < count; i++)
        dup2(sources[i], i);
    for (const char *const *variable = launch->variables; variable && *variable; variable++)
        putenv((char *)*variable);
    execvp(launch->file, (char *const *)launch->words);
    dprintf(STDERR_FILENO, "warpmark: cannot start %s: %s\n", launch->file, strerror(errno));
    _exit(CANNOT_START);
}

static void kill_children(void)
{
    DIR *processes = opendir("/proc");
    for (struct dirent *entry; processes && (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        siginfo_t info;
        if (pid > 0 && waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0)
            kill(pid, SIGKILL);
    }
    if (processes)
        closedir(processes);
}

static _Noreturn void end_like(int status)
{
    sigset_t none;
    sigemptyset(&none);
    if (WIFSIGNALED(status)) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        signal(WTERMSIG(status), SIG_DFL);
        sigaddset(&none, WTERMSIG(status));
        sigprocmask(SIG_UNBLOCK, &none, NULL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

/* closefrom would need glibc 2.34. */
static void close_all_files(void)
{
    DIR *files = opendir("/proc/self/fd");
    for (const struct dirent *entry; files && (entry = readdir(files));) {
        const int file = (int)strtol(entry->d_name, NULL, 10);
        if (entry->d_name[0] != '.' && file != dirfd(files))
            close(file);
    }
    if (files)
        closedir(files);
}

/* All signals are blocked. Orphans below a subreaper become its children, whatever their group. */
static _Noreturn void become_keeper(const struct launch *launch, pid_t driver, const sigset_t *mask)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, STOP_SIGNAL);
    prctl(PR_SET_NAME, "warpmark-keeper");
    /* Otherwise a SIGKILL for our group would take the keeper too. */
    setpgid(0, 0);
    pid_t program = getppid() == driver ? fork() : -1;
    if (program == 0) {
        setsid();
        become_program(launch, mask);
    }
    close_all_files();

    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, STOP_SIGNAL);
    int status = W_EXITCODE(CANNOT_START, 0);
    while (program > 0 && waitpid(program, &status, WNOHANG) == 0)
        if (sigwaitinfo(&awaited, NULL) == STOP_SIGNAL)
            kill(program, SIGKILL);
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        kill_children();
        waitpid(-1, NULL, 0);
    }
    end_like(status);
}

pid_t child_start(const struct launch *launch, struct error *error)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t driver = getpid();
    pid_t keeper = fork();
    if (keeper == 0)
        become_keeper(launch, driver, &before);
    if (keeper < 0)
        error_set(error, "cannot start %s: %s", launch->file, strerror(errno));
    sigprocmask(SIG_SETMASK, &before, NULL);
    return keeper > 0 ? keeper : 0;
}

bool child_ends_within(pid_t child, double seconds)
{
    for (double end = monotonic_seconds() + seconds;; sleep_seconds(POLL_SECONDS)) {
        siginfo_t info = {0};
        if (waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid)
            return true;
        if (interrupted() || monotonic_seconds() >= end)
            return false;
    }
}

void child_kill(pid_t child)
{
    kill(child, STOP_SIGNAL);
}

int child_wait(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}
