#include "harness/worker/device/cupti_records.h"

#include "harness/worker/device/cuda_kernels.h"

#include <string.h>

/* Every kind of record of the GPU's work has these members. */
#define GPU_ACTIVITY(record, ...)                                                                  \
    (struct activity)                                                                              \
    {                                                                                              \
        .work = {__VA_ARGS__}, .order = (record)->correlationId, .stream = (record)->streamId,     \
        .start = (record)->start, .end = (record)->end                                             \
    }

static struct activity of_kernel(const CUpti_ActivityKernel9 *kernel, struct launch_facts *launch)
{
    const char *name = kernel->name ? kernel->name : "unnamed";
    const uint64_t shared_bytes =
        (uint64_t)kernel->staticSharedMemory + (uint64_t)kernel->dynamicSharedMemory;
    const unsigned cluster = kernel->clusterX * kernel->clusterY * kernel->clusterZ;
    *launch = (struct launch_facts){
        .threads = (unsigned)(kernel->blockX * kernel->blockY * kernel->blockZ),
        .registers = kernel->registersPerThread,
        .shared_bytes = shared_bytes,
        .carve_out =
            kernel->isSharedMemoryCarveoutRequested ? kernel->sharedMemoryCarveoutRequested : -1,
        .blocks_in_clusters = cluster > 1 ? cluster * kernel->maxActiveClusters : 0,
        .cache_config = kernel->cacheConfig.config.requested};
    struct activity activity =
        GPU_ACTIVITY(kernel, .kind = WORK_KERNEL, .name = name,
                     .grid = {kernel->gridX, kernel->gridY, kernel->gridZ},
                     .block = {kernel->blockX, kernel->blockY, kernel->blockZ},
                     .registers = kernel->registersPerThread, .shared_bytes = shared_bytes);
    activity.role = strstr(name, STAMP_KERNEL) ? ROLE_STAMP : ROLE_WORK;
    return activity;
}

static struct activity of_copy(const CUpti_ActivityMemcpy5 *copy)
{
    const char *name = copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD   ? "host to device"
                       : copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ? "device to host"
                       : copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOD ? "device to device"
                                                                           : "other";
    return GPU_ACTIVITY(copy, .kind = WORK_COPY, .name = name, .bytes = (double)copy->bytes);
}

static struct activity of_peer_copy(const CUpti_ActivityMemcpyPtoP4 *copy)
{
    return GPU_ACTIVITY(copy, .kind = WORK_COPY, .name = "peer to peer",
                        .bytes = (double)copy->bytes);
}

static struct activity of_set(const CUpti_ActivityMemset4 *set)
{
    return GPU_ACTIVITY(set, .kind = WORK_SET, .name = "memset", .bytes = (double)set->bytes);
}

static struct activity of_api(const CUpti_ActivityAPI *call)
{
    const char *name = NULL;
    cupti.cuptiGetCallbackName(call->kind == CUPTI_ACTIVITY_KIND_DRIVER
                                   ? CUPTI_CB_DOMAIN_DRIVER_API
                                   : CUPTI_CB_DOMAIN_RUNTIME_API,
                               call->cbid, &name);
    return (struct activity){.work.name = name ? name : "",
                             .role = ROLE_API,
                             .order = call->correlationId,
                             .start = call->start,
                             .end = call->end,
                             .thread = call->threadId};
}

/* Later versions of these records only add members. */
bool cupti_convert(const CUpti_Activity *record, struct activity *activity,
                   struct launch_facts *launch)
{
    const CUpti_ActivitySynchronization *wait = (const void *)record;
    switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
        *activity = of_kernel((const void *)record, launch);
        return true;
    case CUPTI_ACTIVITY_KIND_MEMCPY:
        *activity = of_copy((const void *)record);
        return true;
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
        *activity = of_peer_copy((const void *)record);
        return true;
    case CUPTI_ACTIVITY_KIND_MEMSET:
        *activity = of_set((const void *)record);
        return true;
    case CUPTI_ACTIVITY_KIND_DRIVER:
    case CUPTI_ACTIVITY_KIND_RUNTIME:
        *activity = of_api((const void *)record);
        return true;
    case CUPTI_ACTIVITY_KIND_SYNCHRONIZATION:
        *activity = GPU_ACTIVITY(wait, .kind = WORK_WAIT, .name = "synchronisation");
        /* A stream that waits keeps no host waiting. */
        return wait->type != CUPTI_ACTIVITY_SYNCHRONIZATION_TYPE_STREAM_WAIT_EVENT;
    default:
        return false;
    }
}
