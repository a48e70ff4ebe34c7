#include "harness/worker/device/cuda_trace.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

char *cuda_demangle(const char *name)
{
    /* With -rdc, nvcc names a kernel with internal linkage __nv_static_N_ID_NAME. ID has N letters
     * and changes with each build, and NAME is the usual mangled name. */
    static const char prefix[] = "__nv_static_";
    if (!strncmp(name, prefix, sizeof prefix - 1)) {
        char *id = NULL;
        const size_t length = strtoul(name + sizeof prefix - 1, &id, 10);
        name = id + strnlen(id, length + strlen("__"));
    }
    /* The demangler would turn an extern "C" name such as "f" into a type, here "float". */
    return strncmp(name, "_Z", 2) ? NULL : __cxa_demangle(name, NULL, NULL, NULL);
}

#ifdef CUPTI_FOLDERS
#include "harness/worker/device/cuda_code.h"
#include "harness/worker/device/cupti_records.h"

enum { BUFFER_BYTES = 1 << 18 };
/* Before CUDA 12.6, a graph that is launched after cuptiFinalize crashes. */
enum { FIRST_DETACHABLE_API = 24 };

/* They stay on from the attaching: a graph's loops are recorded only if they were on as it was
 * instantiated. The API's records tell which thread began the work, and when. */
static const CUpti_ActivityKind kinds[] = {
    CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,  CUPTI_ACTIVITY_KIND_MEMSET,
    CUPTI_ACTIVITY_KIND_SYNCHRONIZATION,   CUPTI_ACTIVITY_KIND_RUNTIME, CUPTI_ACTIVITY_KIND_DRIVER};

/* CUPTI may hand buffers back on a thread of its own. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct activities collected;
static struct launch_facts *launches; /* in step with the activities */
static size_t room;
static bool collecting, attached;
static const char *failure;

static void collect(const CUpti_Activity *record)
{
    if (collected.count == room) {
        room = 2 * room + 1024;
        collected.items = reallocarray(collected.items, room, sizeof *collected.items);
        launches = reallocarray(launches, room, sizeof *launches);
        if (!collected.items || !launches)
            abort();
    }
    launches[collected.count] = (struct launch_facts){0};
    collected.count +=
        cupti_convert(record, &collected.items[collected.count], &launches[collected.count]);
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
    for (CUpti_Activity *record = NULL;
         collecting && !cupti.cuptiActivityGetNextRecord(buffer, used, &record);)
        collect(record);
    pthread_mutex_unlock(&lock);
    free(buffer);
}

static void disable_records(void)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        cupti.cuptiActivityDisable(kinds[i]);
}

void cuda_attach_tracer(void)
{
    if (attached || failure)
        return;
    failure = cupti_open();
    if (!failure)
        failure = code_watch();
    attached = !failure;
    if (attached)
        failure = cupti_refusal(cupti.cuptiActivityRegisterCallbacks(lend_buffer, take_buffer));
    for (size_t i = 0; i < COUNT_OF(kinds) && !failure; i++)
        failure = cupti_refusal(cupti.cuptiActivityEnable(kinds[i]));
    if (attached && failure)
        disable_records();
}

/* Takes in what CUPTI holds, and sets whether the records from here on are kept. */
static const char *flush(bool collect_next)
{
    size_t dropped = 0;
    const CUptiResult status = cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    cupti.cuptiActivityGetNumDroppedRecords(NULL, 0, &dropped);
    pthread_mutex_lock(&lock);
    collecting = collect_next;
    pthread_mutex_unlock(&lock);
    return dropped && !collect_next ? "CUPTI dropped records" : cupti_refusal(status);
}

const char *cuda_start_trace(void)
{
    cuda_attach_tracer();
    if (failure)
        return failure;
    collected.count = 0;
    code_begin_trace();
    return flush(true);
}

const char *cuda_stop_trace(struct activities *activities)
{
    const char *incomplete = flush(false);
    *activities = collected;
    activities->tracer_stays = !cuda_tracer_can_detach();
    for (size_t i = 0; i < collected.count; i++) {
        struct activity *kernel = &collected.items[i];
        if (!launches[i].threads)
            continue;
        code_describe(kernel, &launches[i]);
        kernel->work.occupancy = cuda_occupancy(&launches[i], &kernel->work.limited_by);
    }
    return incomplete;
}

bool cuda_tracer_can_detach(void)
{
    uint32_t version = 0;
    return attached && !cupti.cuptiGetVersion(&version) && version >= FIRST_DETACHABLE_API;
}

void cuda_detach_tracer(void)
{
    attached = false;
    disable_records();
    flush(false);
    cupti.cuptiFinalize();
}

#else

void cuda_attach_tracer(void) {}

const char *cuda_start_trace(void)
{
    return "warpmark was built without CUPTI's header";
}

const char *cuda_stop_trace(struct activities *activities)
{
    *activities = (struct activities){0};
    return cuda_start_trace();
}

bool cuda_tracer_can_detach(void)
{
    return false;
}

void cuda_detach_tracer(void) {}

#endif
