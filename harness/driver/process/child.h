/* Other programs, started so that nothing of them outlives us: a keeper process stands between, and
 * kills all that is left below it once the program ends, is stopped, or loses us. */
#ifndef HARNESS_DRIVER_PROCESS_CHILD_H
#define HARNESS_DRIVER_PROCESS_CHILD_H

#include "results/support/error.h"

#include <sys/types.h>

enum { CANNOT_START = 127 };

struct launch {
    const char *file;         /* looked for on PATH unless it has a slash */
    const char *const *words; /* its name and arguments, then NULL */
    int output, errors;       /* descriptors for these streams; its input is empty */
    const int *inherited;     /* descriptors that become 3, 4 and so on */
    int inherited_count;
    const char *const *variables; /* each NAME=VALUE, then NULL; or NULL */
};

/* Gives the keeper, which ends as the program does; or 0. */
pid_t child_start(const struct launch *launch, struct error *error);

/* Whether it has ended, waiting for that up to the time given or an interrupt. */
bool child_ends_within(pid_t child, double seconds);

void child_kill(pid_t child);

/* Returns once all its processes are gone, with the status as from waitpid. */
int child_wait(pid_t child);

/* From here on SIGINT and SIGTERM only set a flag. */
void catch_interrupts(void);
bool interrupted(void);
/* So that other programs can be started again, to clean up. */
void forget_interrupt(void);

#endif
