#include "tests/policy/simulator.h"

#include <math.h>

enum { NORMALS = 4096, MOST_SAMPLES = 1 << 14, DEFAULT_SAMPLES = 64 };

#define TIMER_FLOOR 1.25e-6
#define UNDISTURBED_SECONDS 700e-6
#define TURNS_COST 1.25

double simulated_unit(uint64_t *random)
{
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    uint64_t mixed = (*random ^ *random >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return ((double)(int64_t)(mixed >> 12) + 0.5) * 0x1p-52;
}

static double normal(uint64_t *random)
{
    double radius = sqrt(-2 * log(simulated_unit(random)));
    return radius * cos(2 * M_PI * simulated_unit(random));
}

/* Samples are many, and their far tails do not matter. */
static double quick_normal(uint64_t *random)
{
    static double table[NORMALS];
    if (table[0] == 0) {
        uint64_t seed = 1;
        for (size_t i = 0; i < NORMALS; i += 2) {
            table[i] = normal(&seed);
            table[i + 1] = -table[i];
        }
    }
    return table[(int)(simulated_unit(random) * NORMALS)];
}

/* Gives the seconds that starting one took, if that was needed. */
static double find_worker(struct simulator *simulator, const struct request *request)
{
    struct simulated_worker *worker = &simulator->workers[request->side];
    size_t program = simulator->rows[request->row].program;
    if (worker->started && worker->program == program && worker->process == request->process)
        return 0;
    *worker =
        (struct simulated_worker){.started = true, .program = program, .process = request->process};
    worker->offset = normal(&simulator->random);
    worker->slow_mode = simulated_unit(&simulator->random) < 0.5;
    return simulator->machine.start_seconds;
}

/* What all samples of the visit are multiplied by. */
static double visit_factor(struct simulator *simulator, const struct request *request)
{
    const struct simulated_machine *machine = &simulator->machine;
    bool slow_mode = machine->mode_by_process ? simulator->workers[request->side].slow_mode
                                              : simulated_unit(&simulator->random) < 0.5;
    bool second = simulator->visits && simulator->last_row == request->row;
    /* Sides that take turns meet the same drift. */
    if (!(second && request->in_turns))
        simulator->phase = simulator->seconds / 10;
    return (1 + slow_mode * machine->mode_gap) * (1 + second * machine->second_turn) *
           (1 + machine->drift * sin(2 * M_PI * simulator->phase));
}

static bool takes_slow_path(const struct simulated_side *side, size_t call, uint64_t *random)
{
    if (!side->slow_period)
        return false;
    return side->slow_at_random ? simulated_unit(random) * side->slow_period < 1
                                : (call + 1) % side->slow_period == 0;
}

/* Fills the series, and gives the seconds that it took. */
static double sample(struct simulator *simulator, const struct request *request, enum timer timer,
                     double factor, struct series series)
{
    const struct simulated_machine *machine = &simulator->machine;
    const struct simulated_row *row = &simulator->rows[request->row];
    const struct simulated_side *side = &row->sides[request->side];
    const struct simulated_noise *noise = &row->noise[timer];
    struct simulated_worker *worker = &simulator->workers[request->side];
    uint64_t *random = &simulator->random;
    double time = row->times[timer] * (1 + side->change) * factor;
    double wildness = simulated_unit(random) < noise->wild_share ? 4 : 1;
    double level = time + (timer == TIMER_CALL ? side->added_host_time : 0) +
                   noise->process * worker->offset +
                   wildness * hypot(noise->visit, noise->visit_share * time) * normal(random);
    double scatter = hypot(noise->sample, noise->sample_share * time);
    double stall_chance = timer == TIMER_CALL ? machine->stall_rate * time : 0;
    double step = timer == TIMER_CALL ? machine->timer_step : 0;
    double seconds = 0;
    for (size_t i = 0; i < series.count; i++) {
        double value = level + scatter * quick_normal(random);
        if (takes_slow_path(side, worker->calls++, random))
            value *= side->slow_factor;
        if (stall_chance > 0 && simulated_unit(random) < stall_chance)
            value -= machine->stall_length * log(simulated_unit(random));
        seconds += value + machine->sample_seconds;
        /* A call starts anywhere between two ticks. */
        if (step > 0)
            value = step * (double)(int64_t)(value / step + simulated_unit(random));
        series.values[i] = (float)value;
    }
    simulator->samples += series.count;
    return seconds;
}

static size_t sample_count(const struct request *request, double time)
{
    const double most = request->samples ? fmin(request->samples, MOST_SAMPLES) : DEFAULT_SAMPLES;
    if (time <= SHORT_CALL_SECONDS || !request->samples)
        return (size_t)most;
    return (size_t)fmin(fmax(request->seconds / time, fmax(request->least_samples, 1)), most);
}

struct visit simulate_visit(struct simulator *simulator, const struct request *request)
{
    static float values[TIMER_DEVICE + 1][MOST_SAMPLES];
    const struct simulated_row *row = &simulator->rows[request->row];
    const struct simulated_side *side = &row->sides[request->side];
    const double time = row->times[TIMER_CALL];
    struct visit visit = {
        .state = request->process >= side->state_from_process ? side->state : ROW_MEASURED,
        .timer_step = simulator->machine.timer_step,
        .timer_floor = TIMER_FLOOR,
        .held = !row->synchronises,
        .seconds = row->fixed_seconds + time + find_worker(simulator, request),
        .work_hash = request->traced ? side->work_hash : 0,
        .disturbed = request->traced && time < UNDISTURBED_SECONDS,
    };
    const double factor = visit_factor(simulator, request);
    const enum timer last = request->traced ? TIMER_DEVICE : TIMER_CALL;
    for (enum timer timer = 0; timer <= last && visit.state == ROW_MEASURED; timer++) {
        visit.times[timer] = (struct series){values[timer], sample_count(request, time)};
        const double seconds = sample(simulator, request, timer, factor, visit.times[timer]);
        visit.seconds += timer == TIMER_CALL ? seconds * (request->in_turns ? TURNS_COST : 1) : 0;
    }
    simulator->seconds += visit.seconds;
    simulator->visits++;
    simulator->last_row = request->row;
    return visit;
}

void simulate(struct simulator *simulator, struct policy *policy, double deadline)
{
    const struct request *requests = NULL;
    for (size_t count = 0; (count = policy->next(policy, &requests));) {
        for (const struct request *request = requests; request < requests + count; request++) {
            struct visit visit = simulate_visit(simulator, request);
            if (simulator->watch)
                simulator->watch(simulator->context, request, &visit);
            policy->take(policy, request, &visit);
            if (simulator->seconds > deadline)
                return;
        }
    }
}

const struct simulated_machine h100_like_machine = {
    .timer_step = 32e-9,
    .stall_rate = 2,
    .stall_length = 100e-6,
    .start_seconds = 0.25, /* the two sides start together, in twice this */
    .sample_seconds = 35e-6,
};

/* The spreads are those between processes of the same code on an H100, with turns on one core. */
struct simulated_row h100_like_row(double seconds, bool synchronises)
{
    static const struct simulated_noise queued = {0.12e-6, 0.04e-6, 0.7e-6, 0.0015, 0.004, 0.03};
    static const struct simulated_noise waited = {0.1e-6, 0.22e-6, 1.2e-6, 0.0015, 0.004, 0.03};
    static const struct simulated_noise device = {10e-9, 30e-9, 100e-9, 0.0015, 0.003, 0.03};
    double on_device = fmax(seconds - (synchronises ? 20e-6 : 3e-6), seconds / 5);
    return (struct simulated_row){.times = {seconds, on_device},
                                  .noise = {synchronises ? waited : queued, device},
                                  .sides = {{.work_hash = 1}, {.work_hash = 1}},
                                  .synchronises = synchronises,
                                  .fixed_seconds = fmin(0.001 + 15 * seconds, 0.05)};
}
