/* The one interface to whatever runs a benchmark: a CUDA GPU or the CPU.
 * A process opens one GPU at most. Errors are kept until `wait` reports them. */
#ifndef HARNESS_WORKER_DEVICE_DEVICE_H
#define HARNESS_WORKER_DEVICE_DEVICE_H

#include "harness/worker/device/elements.h"
#include "results/result.h"

enum cache_mode { CACHE_DIRTY, CACHE_CLEAN, CACHE_WARM };
enum { TIMER_SLOTS = 32, MAX_GPUS = 64, UUID_BYTES = 48, BUFFER_ALIGNMENT = 256 };

#define NOT_FOUND UINT64_MAX

struct gpu_description {
    struct result_device figures; /* its text fields stay NULL: pointers cannot cross processes */
    char name[256], uuid[UUID_BYTES];
};

struct gpu_survey {
    struct gpu_description gpus[MAX_GPUS];
    size_t count;
    char driver[128];
};

struct reading {
    double seconds;
    double clock_rate; /* Hz; 0 where unknown */
};

struct device {
    bool is_host;
    struct gpu_description gpu;
    struct CUstream_st *stream;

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
    void (*start_timer)(int slot);
    void (*stop_timer)(int slot);

    /* These wait for the stream. The searches give the first such index, or NOT_FOUND. */
    uint64_t (*checksum)(const void *memory, size_t bytes);
    uint64_t (*find_other_byte)(const void *memory, int byte, size_t bytes);
    uint64_t (*find_mismatch)(const void *actual, const void *expected, const struct comparison *);
    void (*wait_for_stream)(void);

    /* Waits for every stream, and gives the first error so far or NULL. */
    const char *(*wait)(void);

    /* A closed gate holds the stream while work is queued behind it. It gives way by itself
     * after the timeout, so a call that waits for the stream cannot deadlock. NULL on the host. */
    void (*close_gate)(double timeout);
    void (*open_gate)(void);
    bool (*gate_gave_way)(void);

    struct reading (*read_timer)(int slot);
    double (*now)(void);
    void (*sleep)(double seconds);

    /* Whether another process has the GPU open. NULL on the host. */
    bool (*is_shared)(void);
};

/* What the CUDA backend exports, as `warpmark_cuda_backend`. A failure gives its reason. */
struct cuda_backend {
    const char *(*survey)(struct gpu_survey *survey);
    const char *(*open)(int id, struct device *device);
};

extern const struct device host_device;

#endif
