#include "harness/worker/device/cuda_trace.h"

#include "harness/worker/device/cuda_kernels.h"
#include "harness/worker/device/occupancy.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

char *cuda_demangle(const char *name)
{
    return __cxa_demangle(name, NULL, NULL, NULL);
}

#ifdef CUPTI_FOLDERS
#include <cupti.h>

#include "harness/worker/device/cuda_spills.h"

#define CUPTI_LIBRARY "libcupti.so." WM_STRING_(CUPTI_MAJOR)
enum { BUFFER_BYTES = 1 << 18 };
/* Before CUDA 12.6, a graph that is launched after cuptiFinalize crashes. */
enum { FIRST_DETACHABLE_API = 24 };

#define CUPTI_FUNCTIONS(EACH)                                                                      \
    EACH(cuptiSubscribe);                                                                          \
    EACH(cuptiFinalize);                                                                           \
    EACH(cuptiEnableCallback);                                                                     \
    EACH(cuptiGetResultString);                                                                    \
    EACH(cuptiActivityRegisterCallbacks);                                                          \
    EACH(cuptiActivityEnable);                                                                     \
    EACH(cuptiActivityDisable);                                                                    \
    EACH(cuptiActivityFlushAll);                                                                   \
    EACH(cuptiActivityGetNextRecord);                                                              \
    EACH(cuptiActivityGetNumDroppedRecords)
#define DECLARE(name) __typeof__(name) *name
#define LOAD(name) found &= (*(void **)&cupti.name = dlsym(library, #name)) != NULL

static struct {
    CUPTI_FUNCTIONS(DECLARE);
} cupti;

static const CUpti_ActivityKind kinds[] = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                           CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMSET,
                                           CUPTI_ACTIVITY_KIND_SYNCHRONIZATION};

/* CUPTI may hand buffers back on a thread of its own. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct activities collected;
static size_t room;
static bool incomplete;
static CUpti_SubscriberHandle subscriber;
static bool attached;

static struct activity of_kernel(const CUpti_ActivityKernel9 *kernel)
{
    const char *name = kernel->name ? kernel->name : "unnamed";
    return (struct activity){{.kind = WORK_KERNEL,
                              .name = name,
                              .grid = {kernel->gridX, kernel->gridY, kernel->gridZ},
                              .block = {kernel->blockX, kernel->blockY, kernel->blockZ},
                              .registers = kernel->registersPerThread,
                              .shared_bytes = (uint64_t)kernel->staticSharedMemory +
                                              (uint64_t)kernel->dynamicSharedMemory},
                             strstr(name, STAMP_KERNEL) != NULL,
                             kernel->correlationId,
                             kernel->streamId,
                             kernel->start,
                             kernel->end};
}

static struct activity of_copy(const CUpti_ActivityMemcpy5 *copy)
{
    const char *name = copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD   ? "host to device"
                       : copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ? "device to host"
                       : copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOD ? "device to device"
                                                                           : "other";
    return (struct activity){{.kind = WORK_COPY, .name = name, .bytes = (double)copy->bytes},
                             false,
                             copy->correlationId,
                             copy->streamId,
                             copy->start,
                             copy->end};
}

static struct activity of_set(const CUpti_ActivityMemset4 *set)
{
    return (struct activity){{.kind = WORK_SET, .name = "memset", .bytes = (double)set->bytes},
                             false,
                             set->correlationId,
                             set->streamId,
                             set->start,
                             set->end};
}

/* Later versions of these records only add members. A stream that waits keeps no host waiting. */
static bool convert(const CUpti_Activity *record, struct activity *activity)
{
    const CUpti_ActivitySynchronization *wait = (const void *)record;
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
        *activity = of_kernel((const void *)record);
    else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY)
        *activity = of_copy((const void *)record);
    else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET)
        *activity = of_set((const void *)record);
    else if (record->kind == CUPTI_ACTIVITY_KIND_SYNCHRONIZATION &&
             wait->type != CUPTI_ACTIVITY_SYNCHRONIZATION_TYPE_STREAM_WAIT_EVENT)
        *activity = (struct activity){{.kind = WORK_WAIT, .name = "synchronisation"},
                                      false,
                                      wait->correlationId,
                                      0,
                                      wait->start,
                                      wait->end};
    else
        return false;
    return true;
}

static void collect(struct activity activity)
{
    if (collected.count == room) {
        room = 2 * room + 1024;
        collected.items = reallocarray(collected.items, room, sizeof activity);
        if (!collected.items)
            abort();
    }
    collected.items[collected.count++] = activity;
    incomplete |= !activity.end;
}

static void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *buffer = malloc(BUFFER_BYTES);
    *size = *buffer ? BUFFER_BYTES : 0;
    *most_records = 0;
}

static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size,
                                 size_t used)
{
    (void)context, (void)stream, (void)size;
    pthread_mutex_lock(&lock);
    struct activity activity;
    for (CUpti_Activity *record = NULL; !cupti.cuptiActivityGetNextRecord(buffer, used, &record);)
        if (convert(record, &activity))
            collect(activity);
    pthread_mutex_unlock(&lock);
    free(buffer);
}

static const char *refusal(CUptiResult status)
{
    static char text[128];
    const char *name = "an unknown error";
    if (status == CUPTI_SUCCESS)
        return NULL;
    if (status == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        return "CUPTI is in use by a profiler or debugger";
    cupti.cuptiGetResultString(status, &name);
    snprintf(text, sizeof text, "CUPTI refused: %s", name);
    return text;
}

static const char *open_cupti(void)
{
    static const char *const folders[] = {"", CUPTI_FOLDERS};
    void *library = NULL;
    for (size_t i = 0; i < COUNT_OF(folders) && !library; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s%s" CUPTI_LIBRARY, folders[i], i ? "/" : "");
        library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    }
    bool found = library;
    if (library) {
        CUPTI_FUNCTIONS(LOAD);
    }
    if (!found)
        return CUPTI_LIBRARY " was not found; see LD_LIBRARY_PATH";
    const char *failure = refusal(cupti.cuptiSubscribe(&subscriber, spills_note_launch, NULL));
    return failure ? failure
                   : refusal(cupti.cuptiActivityRegisterCallbacks(lend_buffer, take_buffer));
}

static void watch_launches(bool enable)
{
    for (const CUpti_CallbackId *id = spills_launch_ids; *id; id++)
        cupti.cuptiEnableCallback(enable, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, *id);
}

static void disable_all(void)
{
    watch_launches(false);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        cupti.cuptiActivityDisable(kinds[i]);
}

const char *cuda_start_trace(void)
{
    static const char *failure;
    if (!attached && !failure)
        attached = !(failure = open_cupti());
    collected.count = 0;
    incomplete = false;
    for (size_t i = 0; i < COUNT_OF(kinds) && !failure; i++)
        if ((failure = refusal(cupti.cuptiActivityEnable(kinds[i]))))
            disable_all();
    if (!failure)
        watch_launches(true);
    return failure;
}

const char *cuda_stop_trace(struct activities *activities)
{
    size_t dropped = 0;
    const char *failure = refusal(cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    cupti.cuptiActivityGetNumDroppedRecords(NULL, 0, &dropped);
    disable_all();
    pthread_mutex_lock(&lock);
    *activities = collected;
    pthread_mutex_unlock(&lock);
    for (size_t i = 0; i < activities->count; i++) {
        struct work_item *work = &activities->items[i].work;
        if (work->kind != WORK_KERNEL)
            continue;
        work->occupancy = cuda_occupancy(work->block[0] * work->block[1] * work->block[2],
                                         work->registers, work->shared_bytes, &work->limited_by);
        work->local_bytes = spills_of(work->name);
    }
    return dropped || incomplete ? "CUPTI dropped records" : failure;
}

bool cuda_detach_tracer(void)
{
    if (!attached || CUPTI_API_VERSION < FIRST_DETACHABLE_API)
        return false;
    attached = false;
    cupti.cuptiFinalize();
    return true;
}

#else

const char *cuda_start_trace(void)
{
    return "warpmark was built without CUPTI's header";
}

const char *cuda_stop_trace(struct activities *activities)
{
    *activities = (struct activities){0};
    return cuda_start_trace();
}

bool cuda_detach_tracer(void)
{
    return false;
}

#endif
