/* The one interface to whatever runs a benchmark: a CUDA GPU or the CPU.
 * A process opens one GPU at most. Errors are kept until `wait` reports them. */
#ifndef HARNESS_WORKER_DEVICE_DEVICE_H
#define HARNESS_WORKER_DEVICE_DEVICE_H

#include "harness/protocol/description.h"
#include "harness/protocol/elements.h"
#include "harness/protocol/sampling.h"

enum { BUFFER_ALIGNMENT = 256 };

#define NOT_FOUND UINT64_MAX

struct timer_reading {
    double seconds;
    double clock_rate; /* Hz; 0 where unknown */
};

enum activity_role {
    ROLE_WORK,  /* a kernel, a copy or a set on the GPU, or a wait of the host's */
    ROLE_STAMP, /* one of the two kernels of ours that enclose a timed call */
    ROLE_API,   /* a call into CUDA; its work has only the function's name */
};

struct activity {
    struct work_item work; /* a kernel's name is mangled; count and seconds are 0 */
    enum activity_role role;
    uint32_t order; /* of the API call that began it */
    uint32_t stream;
    uint32_t thread;     /* of an API call */
    uint64_t start, end; /* nanoseconds; work that has not ended has an end of 0 */
    uint64_t code;       /* the hash of a kernel's instructions; 0 where unknown */
};

struct activities {
    struct activity *items;
    size_t count;
    bool tracer_stays; /* detach_tracer will do nothing in this process */
};

struct device {
    bool is_host;
    struct gpu_description gpu;
    struct CUstream_st *stream;
    double timer_floor, timer_step; /* 0 until the sampler has measured them */
    double quiet_probe;             /* seconds; see quiet_bus.h */

    /* Aligned to BUFFER_ALIGNMENT; NULL where it does not fit. `mapped` memory lies on the host
     * and is visible to the device. */
    void *(*allocate)(size_t bytes, bool mapped);
    void (*release)(void *memory, size_t bytes, bool mapped);

    /* Queued on the stream. */
    void (*set)(void *memory, int byte, size_t bytes);
    void (*copy)(void *to, const void *from, size_t bytes);
    void (*fill)(void *memory, const struct pattern *pattern);
    void (*flush_cache)(enum cache_mode mode);
    void (*delay)(double seconds);
    void (*start_timer)(void);
    void (*stop_timer)(void);

    /* These wait for the stream. The searches give the first such index, or NOT_FOUND. */
    uint64_t (*checksum)(const void *memory, size_t bytes);
    uint64_t (*find_other_byte)(const void *memory, int byte, size_t bytes);
    uint64_t (*find_mismatch)(const void *actual, const void *expected, const struct match_rule *);
    double (*largest_error)(const void *actual, const void *expected, const struct match_rule *);
    void (*wait_for_stream)(void);

    /* Each gives the first error so far, or NULL. `wait` first waits for every stream. */
    const char *(*fault)(void);
    const char *(*wait)(void);

    /* A hold keeps the stream still while work is queued behind it, and gives way by itself after
     * the timeout. Releasing waits for the stream, and gives false if it had. Both are NULL on the
     * host. */
    void (*hold_stream)(double timeout);
    bool (*release_stream)(void);

    struct timer_reading (*read_timer)(void);

    /* Each gives NULL, or why there is no trace. The activities hold until the next start. These
     * and the next five are NULL on the host. */
    const char *(*start_trace)(void);
    const char *(*stop_trace)(struct activities *activities);
    /* A stopped trace still slows the host's calls, until this. It waits for every stream. */
    void (*detach_tracer)(void);
    char *(*demangle)(const char *name); /* to be freed; NULL where it is no C++ name */
    /* From here on, everything is queued on this stream. */
    void (*use_stream)(struct CUstream_st *stream);
    /* Replaces the device's own stream, so that nothing that was set on it lasts. */
    void (*renew_stream)(struct device *device);
    /* Tells a profiler that the call of interest begins, or has ended. */
    void (*mark_for_profiler)(bool begins);

    double (*now)(void);
    void (*sleep)(double seconds);
};

/* What the CUDA backend exports, as `warpmark_cuda_backend`. A failure gives its reason. */
struct cuda_backend {
    const char *(*survey)(struct gpu_survey *survey);
    const char *(*open)(int id, struct device *device);
    int (*count_occupants)(const char *uuid); /* -1 where the driver does not say */
    /* Comes before `open` where rows are to be traced, so that it sees every kernel being loaded.
     */
    void (*attach_tracer)(void);
};

extern const struct device host_device;

#endif
