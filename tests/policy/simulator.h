/* Simulated visits, for any policy. Nothing here is a measurement. */
#ifndef TESTS_POLICY_SIMULATOR_H
#define TESTS_POLICY_SIMULATOR_H

#include "harness/driver/policy/policy.h"

/* Times are seconds, and each spread is a standard deviation. All 0 is a perfect machine. */
struct simulated_noise {
    double process; /* an offset that all rows of a process share */
    double visit;   /* one that each row has in each process */
    double sample;
    double visit_share, sample_share; /* the same two, as shares of the call's time */
    double wild_share;                /* of visits, whose own offset is four times as large */
};

struct simulated_side {
    double change; /* 0.03 makes both timers 3% longer */
    /* One call in `slow_period` takes `slow_factor` times as long. */
    unsigned slow_period;
    double slow_factor;
    bool slow_at_random;
    enum row_state state; /* of visits from `state_from_process` on */
    unsigned state_from_process;
    double added_host_time; /* lengthens event time alone */
    uint64_t work_hash;
};

struct simulated_row {
    size_t program;
    double times[TIMER_DEVICE + 1]; /* a device time of 0 gives no samples */
    struct simulated_noise noise[TIMER_DEVICE + 1];
    struct simulated_side sides[2];
    bool synchronises;
    double fixed_seconds; /* what a visit costs before its first sample */
};

struct simulated_machine {
    double timer_step;
    double mode_gap;      /* half of all visits are slower by this share */
    bool mode_by_process; /* those of half of all processes, rather than each by chance */
    double drift;         /* times swing by this share, once in every 10 seconds */
    double second_turn;   /* a visit is slower by this share if the one before had the same row */
    double stall_rate;    /* in each second of calls */
    double stall_length;  /* the mean */
    double start_seconds, sample_seconds; /* what a process costs, and a sample beyond its call */
};

struct simulator {
    struct simulated_machine machine;
    const struct simulated_row *rows;
    uint64_t random; /* starts as any seed */
    /* If set, may note or change each visit before the policy takes it. */
    void (*watch)(void *context, const struct request *request, struct visit *visit);
    void *context;

    double seconds; /* so far */
    double phase;   /* of the drift */
    size_t visits, samples, last_row;
    struct simulated_worker {
        bool started;
        size_t program;
        unsigned process;
        double offset; /* in standard deviations */
        bool slow_mode;
        size_t calls;
    } workers[2];
};

/* A request with no samples gets 64. The samples hold until the next visit of any simulator. */
struct visit simulate_visit(struct simulator *simulator, const struct request *request);

/* Until the policy is done, or the simulated clock passes the deadline. */
void simulate(struct simulator *simulator, struct policy *policy, double deadline);

/* In (0, 1). */
double simulated_unit(uint64_t *random);

/* Costs and spreads like an H100's, for a call that synchronises with the host or does not. The
 * spreads are those of pairs of processes that ran a month of CCCL, and of sides that took short
 * turns on one core. */
extern const struct simulated_machine h100_like_machine;
struct simulated_row h100_like_row(double seconds, bool synchronises);

#endif
