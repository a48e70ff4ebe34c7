/* A CUDA GPU as a device. Built as its own library, so that the program starts without CUDA. */
#include "harness/worker/device/clock.h"
#include "harness/worker/device/cuda_kernels.h"
#include "harness/worker/device/cuda_survey.h"

/* Host memory that the kernels read and write. */
struct mailbox {
    struct gate gate;
    struct stamp starts[TIMER_SLOTS], stops[TIMER_SLOTS];
    uint64_t answer;
};

static struct gpu_description gpu;
static cudaStream_t stream;
static cudaEvent_t starts[TIMER_SLOTS], stops[TIMER_SLOTS];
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

static void start_timer(int slot)
{
    launch_stamp(stream, &mailbox->starts[slot]);
    note(cudaEventRecord(starts[slot], stream));
}

static void stop_timer(int slot)
{
    note(cudaEventRecord(stops[slot], stream));
    launch_stamp(stream, &mailbox->stops[slot]);
}

static struct reading read_timer(int slot)
{
    float milliseconds = 0;
    note(cudaEventElapsedTime(&milliseconds, starts[slot], stops[slot]));
    struct reading reading = {.seconds = milliseconds * 1e-3};
    struct stamp start = mailbox->starts[slot];
    struct stamp stop = mailbox->stops[slot];
    if (start.sm == stop.sm && stop.nanoseconds > start.nanoseconds && stop.cycles > start.cycles)
        reading.clock_rate = 1e9 * (double)(stop.cycles - start.cycles) /
                             (double)(stop.nanoseconds - start.nanoseconds);
    return reading;
}

static void wait_for_stream(void)
{
    note(cudaStreamSynchronize(stream));
}

static const char *wait_for_all(void)
{
    note(cudaDeviceSynchronize());
    note(cudaGetLastError());
    return first_error == cudaSuccess ? NULL : cudaGetErrorString(first_error);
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
                              const struct comparison *rule)
{
    set(answer, 0xff, sizeof *answer);
    launch_find_mismatch(stream, actual, expected, *rule, answer);
    return fetch_answer();
}

static void close_gate(double timeout)
{
    mailbox->gate.open = 0;
    mailbox->gate.gave_way = 0;
    launch_gate(stream, &mailbox->gate, (uint64_t)(timeout * 1e9));
}

static void open_gate(void)
{
    mailbox->gate.open = 1;
}

static bool gate_gave_way(void)
{
    return mailbox->gate.gave_way;
}

static bool is_shared(void)
{
    return cuda_process_count(&gpu) > 1;
}

/* A kernel is loaded at its first launch, which waits for the device: never behind a gate. */
static void load_timing_kernels(void)
{
    start_timer(0);
    delay(0);
    flush_cache(CACHE_DIRTY);
    flush_cache(CACHE_CLEAN);
    close_gate(0);
}

static const char *open_gpu(int id, struct device *device)
{
    const char *failure = cuda_describe(id, &gpu);
    if (failure)
        return failure;
    note(cudaSetDevice(id));
    /* A blocking stream also orders, and so times, launches on the legacy default stream. */
    note(cudaStreamCreate(&stream));
    for (int slot = 0; slot < TIMER_SLOTS; slot++) {
        note(cudaEventCreate(&starts[slot]));
        note(cudaEventCreate(&stops[slot]));
    }
    note(cudaHostAlloc((void **)&mailbox, sizeof *mailbox, cudaHostAllocMapped));
    note(cudaMalloc((void **)&answer, sizeof *answer));
    note(cudaMalloc(&cache_filler, filler_bytes()));
    if (first_error == cudaSuccess)
        load_timing_kernels();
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
        .wait_for_stream = wait_for_stream,
        .wait = wait_for_all,
        .close_gate = close_gate,
        .open_gate = open_gate,
        .gate_gave_way = gate_gave_way,
        .read_timer = read_timer,
        .now = monotonic_seconds,
        .sleep = sleep_seconds,
        .is_shared = is_shared,
    };
    return wait_for_all();
}

__attribute__((visibility("default")))
const struct cuda_backend warpmark_cuda_backend = {cuda_survey, open_gpu};
