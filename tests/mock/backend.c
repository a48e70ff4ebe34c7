/* A stand-in for the CUDA backend, so that the driver's work on GPU rows is tested with no GPU.
 * Memory is the host's, and the clock is made up. MOCK_NO_TRACE holds a reason to refuse traces,
 * MOCK_OCCUPANTS the number of processes on the GPU, and MOCK_EXCLUSIVE a file whose lock lets only
 * one process open it. */
#include "harness/worker/device/device.h"
#include "tests/mock/mock.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#define FLOOR_SECONDS 4e-6
enum { OWN_STREAM = 1, OTHER_STREAM = 2, MOST_RECORDS = 1 << 14 };

static double clock_seconds, started, stopped, unjoined_until;
static struct activity records[MOST_RECORDS];
static size_t record_count;

static void record(struct work_item work, uint32_t stream, bool is_stamp)
{
    const double end = clock_seconds + work.seconds;
    work.seconds = 0;
    if (record_count < MOST_RECORDS)
        records[record_count] = (struct activity){work,
                                                  is_stamp,
                                                  (uint32_t)record_count,
                                                  stream,
                                                  (uint64_t)(clock_seconds * 1e9),
                                                  (uint64_t)(end * 1e9)};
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
    stopped = clock_seconds += FLOOR_SECONDS;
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
    return getenv("MOCK_NO_TRACE");
}

static const char *stop_trace(struct activities *activities)
{
    *activities = (struct activities){records, record_count};
    return NULL;
}

static double now(void)
{
    return clock_seconds;
}

static const struct gpu_description gpu = {
    .figures = {.number_of_sms = 2, .global_memory_bus_width = 64},
    .name = "Mock GPU",
    .uuid = "GPU-mock"};

static const char *survey(struct gpu_survey *found)
{
    found->gpus[found->count++] = gpu;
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
    device->demangle = strdup;
    device->now = now;
    return id ? "there is only one" : NULL;
}

static int count_occupants(const char *uuid)
{
    const char *count = getenv("MOCK_OCCUPANTS");
    return strcmp(uuid, gpu.uuid) == 0 ? (int)strtol(count ? count : "0", NULL, 10) : -1;
}

const struct cuda_backend warpmark_cuda_backend = {survey, open_gpu, count_occupants};
