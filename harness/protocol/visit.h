/* One side's samples of one row in one process: all that a worker returns and a journal holds. */
#ifndef HARNESS_PROTOCOL_VISIT_H
#define HARNESS_PROTOCOL_VISIT_H

#include "harness/protocol/digest.h"
#include "harness/protocol/sampling.h"
#include "harness/protocol/wire.h"
#include "results/result.h"

/* Calls up to this long are sampled often enough to show a slow path of 1 call in 50. */
#define SHORT_CALL_SECONDS 300e-6

/* TIMER_CALL is between events on a GPU, and the host's clock for a host benchmark. */
enum timer { TIMER_CALL, TIMER_DEVICE, TIMER_CPU, TIMER_BATCH, TIMERS };

enum warning {
    WARNING_ABOVE_PEAK = 1,
    WARNING_TIMER_FLOOR = 2,
    WARNING_OTHER_STREAM = 4,
    WARNING_SHARED_GPU = 8,
    WARNING_THROTTLED = 16,
    WARNING_TIMED_OUT = 32,
    WARNING_NOT_HELD = 64,
};

struct series {
    float *values;
    size_t count;
};

/* A column that the benchmark adds. A module's has only a name and a value. */
struct figure {
    const char *tag, *name, *hint, *description, *text;
    double value;
    bool hidden, is_integer;
};

struct visit {
    struct arena *arena; /* holds all that it points to */
    enum row_state state;
    enum row_check check;
    const char *reason;
    bool lacked_memory; /* which is why it was skipped */
    unsigned warnings;

    struct series times[TIMERS];
    struct series clocks; /* the SM clock during each sample of TIMER_CALL, on a GPU */
    uint64_t batch_calls, throttled_samples, checked_calls;
    double walltime;  /* of the sampling */
    unsigned process; /* as in its request */
    double seconds;   /* all that the visit cost, its set-up included */

    bool held, synchronizes;
    enum cache_mode cache;
    double timer_step, timer_floor; /* of TIMER_CALL, as measured on this machine */
    const char *gpu_uuid;
    int64_t ptx_version; /* which only a process with a context can tell */

    double elements, bytes_moved, scratch_bytes, operations;
    double largest_error;
    bool has_largest_error;
    struct figure *figures;
    size_t figure_count;
    const char **notes; /* for the whole result */
    size_t note_count;
    struct digests outputs; /* of a thorough visit to a row with no check */

    const char *no_device_time; /* why a traced visit has none */
    struct work_item *work;
    size_t work_count;
    uint64_t work_hash; /* of the kernels' code, their launches and the copies; 0 where unknown */
    bool disturbed;     /* tracing has lengthened all its times but TIMER_DEVICE */
    bool tracer_stays;  /* this process cannot leave CUPTI, so it can make only traced visits */
};

/* Ends a measured visit as skipped or as an error; the first reason stands. Always false. */
PRINTF_LIKE(3) bool visit_end(struct visit *visit, enum row_state state, const char *format, ...);

/* Skips it for want of memory, which the other side may be holding. Always false. */
bool visit_lacks_memory(struct visit *visit, const char *what);

void series_add(struct arena *arena, struct series *series, double value);

wire_coder visit_code;
bool visit_decode(struct arena *arena, struct message message, struct visit *visit);

#endif
