/* A stand-in for the CUDA backend, so that the driver's work on GPU rows is tested with no GPU.
 * Memory is the host's, and the clock is made up. MOCK_NO_TRACE holds a reason to refuse traces,
 * MOCK_OCCUPANTS the number of processes on the GPU, and MOCK_EXCLUSIVE a file whose lock lets only
 * one process open it. With MOCK_HOLDS, the stream can be held, and with MOCK_TRACER_STAYS a
 * trace lengthens all later calls, as before CUDA 12.6. A kernel's code is its number of
 * instructions. */
#include "harness/worker/device/device.h"
#include "tests/mock/mock.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#define FLOOR_SECONDS 4e-6
#define TRACING_SECONDS 3e-6
enum { OWN_STREAM = 1, OTHER_STREAM = 2, MOST_RECORDS = 1 << 14 };

static double clock_seconds, started, stopped, unjoined_until;
static struct activity records[MOST_RECORDS];
static size_t record_count;
static bool has_traced;

static void record(struct work_item work, uint32_t stream, bool is_stamp)
{
    /* A wait's seconds are the host's own, since the GPU has nothing to do in them. */
    const double end = clock_seconds + (work.kind == WORK_WAIT ? 0 : work.seconds);
    work.seconds = 0;
    if (record_count < MOST_RECORDS)
        records[record_count] =
            (struct activity){.work = work,
                              .role = is_stamp ? ROLE_STAMP : ROLE_WORK,
                              .order = (uint32_t)record_count,
                              .stream = stream,
                              .start = (uint64_t)(clock_seconds * 1e9),
                              .end = (uint64_t)(end * 1e9),
                              .code = work.kind == WORK_KERNEL ? 1 + work.instructions : 0};
    record_count += record_count < MOST_RECORDS;
}

static void pass(double seconds)
{
    clock_seconds += seconds;
}

static void launch(struct work_item item)
{
    record(item, OWN_STREAM, false);
    pass(item.seconds);
}

static void launch_unjoined(struct work_item item)
{
    record(item, OTHER_STREAM, false);
    unjoined_until = clock_seconds + item.seconds;
}

static void start_timer(void)
{
    record((struct work_item){.name = "stamp"}, OWN_STREAM, true);
    started = clock_seconds;
}

static void stop_timer(void)
{
    stopped = clock_seconds += FLOOR_SECONDS + has_traced * TRACING_SECONDS;
    record((struct work_item){.name = "stamp"}, OWN_STREAM, true);
}

static struct timer_reading read_timer(void)
{
    return (struct timer_reading){.seconds = stopped - started};
}

static const char *wait_for_all(void)
{
    clock_seconds = fmax(clock_seconds, unjoined_until);
    return NULL;
}

static const char *start_trace(void)
{
    record_count = 0;
    has_traced = !getenv("MOCK_NO_TRACE");
    return getenv("MOCK_NO_TRACE");
}

static const char *stop_trace(struct activities *activities)
{
    *activities = (struct activities){records, record_count, getenv("MOCK_TRACER_STAYS")};
    return NULL;
}

static void detach_tracer(void)
{
    has_traced &= getenv("MOCK_TRACER_STAYS") != NULL;
}

static void hold_stream(double timeout)
{
    (void)timeout;
}

static bool release_stream(void)
{
    return true;
}

static double now(void)
{
    return clock_seconds;
}

static const struct gpu_description gpu = {.figures = {.number_of_sms = 2,
                                                       .sm_default_clock_rate = 1000000000,
                                                       .global_memory_bus_width = 64},
                                           .name = "Mock GPU",
                                           .uuid = "GPU-mock"};

static const char *survey(struct gpu_survey *found)
{
    found->gpus[0] = gpu;
    found->gpus[found->count++].exclusive = getenv("MOCK_EXCLUSIVE");
    return NULL;
}

static const char *open_gpu(int id, struct device *device)
{
    static struct mock_stream stream = {launch, launch_unjoined};
    const char *lock = getenv("MOCK_EXCLUSIVE");
    if (lock && flock(open(lock, O_RDWR | O_CREAT, 0600), LOCK_EX | LOCK_NB) != 0)
        return "another process has it";
    *device = host_device;
    device->is_host = false;
    device->gpu = gpu;
    device->stream = (struct CUstream_st *)&stream;
    device->delay = device->sleep = pass;
    device->start_timer = start_timer;
    device->stop_timer = stop_timer;
    device->read_timer = read_timer;
    device->wait = wait_for_all;
    device->start_trace = start_trace;
    device->stop_trace = stop_trace;
    device->detach_tracer = detach_tracer;
    device->demangle = strdup;
    device->now = now;
    if (getenv("MOCK_HOLDS")) {
        device->hold_stream = hold_stream;
        device->release_stream = release_stream;
    }
    return id ? "there is only one" : NULL;
}

static int count_occupants(const char *uuid)
{
    const char *count = getenv("MOCK_OCCUPANTS");
    return strcmp(uuid, gpu.uuid) == 0 ? (int)strtol(count ? count : "0", NULL, 10) : -1;
}

const struct cuda_backend warpmark_cuda_backend = {survey, open_gpu, count_occupants, NULL};
