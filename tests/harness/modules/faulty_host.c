#include "problem.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The harness makes two calls before it starts to time. */
enum { CALLS_BEFORE_TIMING = 2, RARE_CALL = 17 };

static int calls;

/* One for each side. */
static bool is_among_first_processes(void)
{
    static int known = -1;
    if (known < 0)
        known = symlink("taken", "FIRST") == 0 || symlink("taken", "SECOND") == 0;
    return known;
}

static void prepare(wm_row *row)
{
    calls = 0;
    wm_scratch(row, 100);
    /* Lets a test see which rows ran, and hold a run at a row until the file HOLD is gone. */
    const char *log = getenv("ROW_LOG");
    FILE *stream = log ? fopen(log, "a") : NULL;
    if (stream) {
        fprintf(stream, "%s %d %d\n", wm_string(row, "Fault"), (int)row->elements, getpid());
        fclose(stream);
    }
    while (has_fault(row, "hold") && access("HOLD", F_OK) == 0)
        usleep(1000);
    while (has_fault(row, "hangs_later") && !is_among_first_processes())
        pause();
}

static void misbehave(wm_row *row)
{
    int32_t *out = row->out[0];
    if (has_fault(row, "overrun"))
        out[row->elements] = 0;
    if (has_fault(row, "underrun"))
        out[-1] = 0;
    if (has_fault(row, "scratch_overrun"))
        ((char *)row->scratch)[row->scratch_bytes] = 0;
    if (has_fault(row, "changes_input") && calls > CALLS_BEFORE_TIMING)
        ((int32_t *)row->in[0])[row->elements / 2] = out[row->elements / 2] = 3000;
    if (has_fault(row, "crash"))
        abort();
    if (has_fault(row, "exit"))
        _exit(0);
    for (uint64_t i = 0; has_fault(row, "wild_write"); i += 1024)
        ((volatile int32_t *)out)[i] = 0;
    while (has_fault(row, "hang"))
        pause();
    if (has_fault(row, "fail"))
        wm_fail(row, "failed on request");
    if (has_fault(row, "noisy"))
        puts("chatter");
}

static void run(wm_row *row)
{
    const int32_t *in = row->in[0];
    calls++;
    if ((has_fault(row, "once") && calls > 1) ||
        (has_fault(row, "tires") && calls > CALLS_BEFORE_TIMING))
        return;
    if (has_fault(row, "lazy")) {
        if (memcmp(row->out[0], in, row->elements * sizeof *in) == 0)
            return;
        usleep(10000);
    }
    const bool was_poisoned = ((int32_t *)row->out[0])[1] != in[1];
    memcpy(row->out[0], in, (row->elements - has_fault(row, "drop_last")) * sizeof *in);
    /* A check is cheap beside a call this long, so every sample is picked for one. */
    if (has_fault(row, "rare"))
        usleep(5000);
    if ((has_fault(row, "rare") && calls == RARE_CALL) ||
        (has_fault(row, "unpoisoned") && !was_poisoned))
        *(int32_t *)row->out[0] = 3000;
    bool last_wins = has_fault(row, "wrong_tie");
    uint64_t searched = row->elements - has_fault(row, "ignore_last");
    uint64_t least = 0;
    for (uint64_t i = 0; i < searched; i++)
        if (in[i] < in[least] || (last_wins && in[i] == in[least]))
            least = i;
    *(int64_t *)row->out[1] = (int64_t)least;
    wm_figure(row, "Least", (double)least);
    misbehave(row);
}

WM_BENCHMARK(.problem = &faulty_problem, .run = run, .prepare = prepare, .flags = WM_ON_HOST);
