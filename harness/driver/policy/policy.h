/* What a command wants measured next.
 *
 * The loop calls `next` for some requests, makes a visit for each, hands each visit to `take`, and
 * calls `next` again, until that gives none. A policy is pure: it starts no process and reads no
 * clock, and knows only the visits that it is given. So simulated visits can test it, and a resumed
 * run can replay recorded ones. */
#ifndef HARNESS_DRIVER_POLICY_POLICY_H
#define HARNESS_DRIVER_POLICY_POLICY_H

#include "harness/protocol/request.h"
#include "harness/protocol/visit.h"

/* What a policy knows of a row before any visit. */
struct policy_row {
    size_t program; /* any label; a program's rows are adjacent */
    bool traceable; /* a visit can take device times */
};

/* The first member of each policy's own struct. */
struct policy {
    /* The array is the policy's, and holds until the next call. */
    size_t (*next)(struct policy *policy, const struct request **requests);
    /* A deadline may end the loop after any visit. */
    void (*take)(struct policy *policy, const struct request *request, const struct visit *visit);
    /* How far the work has come, for the line of progress. */
    size_t rows_done, rows_due;
};

#endif
