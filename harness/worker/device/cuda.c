/* A CUDA GPU as a device. Built as its own library, so that the program starts without CUDA. */
#include "harness/protocol/clock.h"
#include "harness/worker/device/cuda_kernels.h"
#include "harness/worker/device/cuda_survey.h"
#include "harness/worker/device/cuda_trace.h"

/* Their header is a package of its own, which some installations of the toolkit lack. */
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

/* Host memory that the kernels read and write. */
struct mailbox {
    struct hold hold;
    struct stamp started, stopped;
    uint64_t answer;
};

static struct gpu_description gpu;
static cudaStream_t stream;
static cudaEvent_t started, stopped;
static struct mailbox *mailbox;
static uint64_t *answer;
static void *cache_filler;
static cudaError_t first_error;

static void note(cudaError_t status)
{
    if (first_error == cudaSuccess)
        first_error = status;
}

static void *allocate(size_t bytes, bool mapped)
{
    void *memory = NULL;
    note(cudaGetLastError());
    cudaError_t status =
        mapped ? cudaHostAlloc(&memory, bytes, cudaHostAllocMapped) : cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation)
        cudaGetLastError();
    return status == cudaSuccess ? memory : NULL;
}

static void release(void *memory, size_t bytes, bool mapped)
{
    (void)bytes;
    note(mapped ? cudaFreeHost(memory) : cudaFree(memory));
}

static void set(void *memory, int byte, size_t bytes)
{
    note(cudaMemsetAsync(memory, byte, bytes, stream));
}

static void copy(void *to, const void *from, size_t bytes)
{
    note(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

static void fill(void *memory, const struct pattern *pattern)
{
    launch_fill(stream, memory, *pattern);
}

/* Reads evict less surely than writes, so a clean flush reads the cache's size twice over. */
static size_t filler_bytes(void)
{
    return 2 * (size_t)gpu.figures.l2_cache_size;
}

static void flush_cache(enum cache_mode mode)
{
    if (mode == CACHE_DIRTY)
        set(cache_filler, 0, (size_t)gpu.figures.l2_cache_size);
    else if (mode == CACHE_CLEAN)
        launch_checksum(stream, cache_filler, filler_bytes(), answer);
}

static void delay(double seconds)
{
    launch_spin(stream, (int64_t)(seconds * (double)gpu.figures.sm_default_clock_rate));
}

static void start_timer(void)
{
    launch_stamp(stream, &mailbox->started);
    note(cudaEventRecord(started, stream));
}

static void stop_timer(void)
{
    note(cudaEventRecord(stopped, stream));
    launch_stamp(stream, &mailbox->stopped);
}

static struct timer_reading read_timer(void)
{
    float milliseconds = 0;
    note(cudaEventElapsedTime(&milliseconds, started, stopped));
    struct timer_reading reading = {.seconds = milliseconds * 1e-3};
    struct stamp start = mailbox->started;
    struct stamp stop = mailbox->stopped;
    if (start.sm == stop.sm && stop.nanoseconds > start.nanoseconds && stop.cycles > start.cycles)
        reading.clock_rate = 1e9 * (double)(stop.cycles - start.cycles) /
                             (double)(stop.nanoseconds - start.nanoseconds);
    return reading;
}

static void wait_for_stream(void)
{
    note(cudaStreamSynchronize(stream));
}

static const char *fault(void)
{
    note(cudaGetLastError());
    return first_error == cudaSuccess ? NULL : cudaGetErrorString(first_error);
}

static const char *wait_for_all(void)
{
    note(cudaDeviceSynchronize());
    return fault();
}

static void detach_tracer(void)
{
    if (cuda_tracer_can_detach() && !wait_for_all())
        cuda_detach_tracer();
}

static uint64_t fetch_answer(void)
{
    copy(&mailbox->answer, answer, sizeof *answer);
    wait_for_stream();
    return mailbox->answer;
}

static uint64_t checksum(const void *memory, size_t bytes)
{
    set(answer, 0, sizeof *answer);
    launch_checksum(stream, memory, bytes, answer);
    return fetch_answer();
}

static uint64_t find_other_byte(const void *memory, int byte, size_t bytes)
{
    set(answer, 0xff, sizeof *answer);
    launch_find_other_byte(stream, memory, byte, bytes, answer);
    return fetch_answer();
}

static uint64_t find_mismatch(const void *actual, const void *expected,
                              const struct match_rule *rule)
{
    set(answer, 0xff, sizeof *answer);
    launch_find_mismatch(stream, actual, expected, *rule, answer);
    return fetch_answer();
}

static double largest_error(const void *actual, const void *expected, const struct match_rule *rule)
{
    set(answer, 0, sizeof *answer);
    launch_largest_error(stream, actual, expected, *rule, answer);
    return wm_double_of_bits_(fetch_answer());
}

static void hold_stream(double timeout)
{
    mailbox->hold = (struct hold){0};
    launch_hold(stream, &mailbox->hold, (uint64_t)(timeout * 1e9));
}

static bool release_stream(void)
{
    mailbox->hold.released = 1;
    wait_for_stream();
    return !mailbox->hold.gave_way;
}

/* A kernel is loaded at its first launch, which waits for the device: never behind a hold. */
static void load_timing_kernels(void)
{
    start_timer();
    delay(0);
    flush_cache(CACHE_DIRTY);
    flush_cache(CACHE_CLEAN);
    hold_stream(0);
}

static void use_stream(cudaStream_t chosen)
{
    stream = chosen;
}

static void renew_stream(struct device *device)
{
    note(cudaStreamDestroy(device->stream));
    note(cudaStreamCreate(&stream));
    device->stream = stream;
}

static void mark_for_profiler(bool begins)
{
    note(begins ? cudaProfilerStart() : cudaProfilerStop());
}

static const char *open_gpu(int id, struct device *device)
{
    const char *failure = cuda_describe(id, &gpu);
    if (failure)
        return failure;
    note(cudaSetDevice(id));
    /* A blocking stream also orders, and so times, launches on the legacy default stream. */
    note(cudaStreamCreate(&stream));
    note(cudaEventCreate(&started));
    note(cudaEventCreate(&stopped));
    note(cudaHostAlloc((void **)&mailbox, sizeof *mailbox, cudaHostAllocMapped));
    note(cudaMalloc((void **)&answer, sizeof *answer));
    note(cudaMalloc(&cache_filler, filler_bytes()));
    if (first_error == cudaSuccess)
        load_timing_kernels();
    gpu.figures.ptx_version = kernels_ptx_version();

    *device = (struct device){
        .gpu = gpu,
        .stream = stream,
        .allocate = allocate,
        .release = release,
        .set = set,
        .copy = copy,
        .fill = fill,
        .flush_cache = flush_cache,
        .delay = delay,
        .start_timer = start_timer,
        .stop_timer = stop_timer,
        .checksum = checksum,
        .find_other_byte = find_other_byte,
        .find_mismatch = find_mismatch,
        .largest_error = largest_error,
        .wait_for_stream = wait_for_stream,
        .fault = fault,
        .wait = wait_for_all,
        .hold_stream = hold_stream,
        .release_stream = release_stream,
        .read_timer = read_timer,
        .start_trace = cuda_start_trace,
        .stop_trace = cuda_stop_trace,
        .detach_tracer = detach_tracer,
        .demangle = cuda_demangle,
        .use_stream = use_stream,
        .renew_stream = renew_stream,
        .mark_for_profiler = mark_for_profiler,
        .now = monotonic_seconds,
        .sleep = sleep_seconds,
    };
    return wait_for_all();
}

__attribute__((visibility("default"))) const struct cuda_backend warpmark_cuda_backend = {
    cuda_survey, open_gpu, cuda_count_occupants, cuda_attach_tracer};
