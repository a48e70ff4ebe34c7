/* The CPU as a device: everything happens at once, and caches are left as they are. */
#include "harness/worker/device/device.h"

#include "harness/protocol/clock.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct timespec started, stopped;

/* Overcommitted memory is granted, and the process is killed later when it is touched. */
static size_t bytes_left(size_t bytes_held)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 4 * 3 - bytes_held;
}

static size_t held;

/* Mapped apart from the heap, so that a benchmark's overrun cannot reach the harness's data. */
static void *allocate(size_t bytes, bool mapped)
{
    (void)mapped;
    if (bytes > bytes_left(held))
        return NULL;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    held += bytes;
    return memory;
}

static void release(void *memory, size_t bytes, bool mapped)
{
    (void)mapped;
    munmap(memory, bytes);
    held -= bytes;
}

static void set(void *memory, int byte, size_t bytes)
{
    memset(memory, byte, bytes);
}

static void copy(void *to, const void *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

static void fill(void *memory, const struct pattern *pattern)
{
    const struct pattern unaliased = *pattern;
    for (uint64_t i = 0; i < unaliased.count; i++)
        fill_element(memory, &unaliased, i);
}

static void flush_cache(enum cache_mode mode)
{
    (void)mode;
}

static void delay(double seconds)
{
    double end = monotonic_seconds() + seconds;
    while (monotonic_seconds() < end)
        continue;
}

static void start_timer(void)
{
    clock_gettime(CLOCK_MONOTONIC, &started);
}

static void stop_timer(void)
{
    clock_gettime(CLOCK_MONOTONIC, &stopped);
}

static struct timer_reading read_timer(void)
{
    return (struct timer_reading){.seconds = (double)(stopped.tv_sec - started.tv_sec) +
                                             (double)(stopped.tv_nsec - started.tv_nsec) * 1e-9};
}

static uint64_t checksum(const void *memory, size_t bytes)
{
    const unsigned char *data = memory;
    uint64_t sum = 0;
    uint64_t word = 0;
    size_t whole = bytes - bytes % sizeof word;
    for (size_t i = 0; i < whole; i += sizeof word) {
        memcpy(&word, data + i, sizeof word);
        sum += checksum_term(word, i);
    }
    for (size_t i = whole; i < bytes; i++)
        sum += checksum_term(data[i], i);
    return sum;
}

static uint64_t find_other_byte(const void *memory, int byte, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        if (((const unsigned char *)memory)[i] != byte)
            return i;
    return NOT_FOUND;
}

static uint64_t find_mismatch(const void *actual, const void *expected,
                              const struct match_rule *rule)
{
    for (uint64_t i = 0; i < rule->count; i++)
        if (!elements_match(actual, expected, rule, i))
            return i;
    return NOT_FOUND;
}

static double largest_error(const void *actual, const void *expected, const struct match_rule *rule)
{
    double largest = 0;
    for (uint64_t i = 0; i < rule->count; i++)
        largest = fmax(largest, element_error(actual, expected, rule->type, i));
    return largest;
}

static void wait_for_stream(void) {}

static const char *no_fault(void)
{
    return NULL;
}

const struct device host_device = {
    .is_host = true,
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
    .fault = no_fault,
    .wait = no_fault,
    .read_timer = read_timer,
    .now = monotonic_seconds,
    .sleep = sleep_seconds,
};
