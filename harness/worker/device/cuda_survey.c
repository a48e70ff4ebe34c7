#include "harness/worker/device/cuda_survey.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* NVML comes with the driver and its header with only some toolkits. Its calls return 0 on
 * success. */
static struct {
    bool tried, ready;
    int (*driver_version)(char *version, unsigned size);
    int (*handle_by_uuid)(const char *uuid, void **handle);
    int (*compute_processes)(void *handle, unsigned *count, void *processes);
} nvml;

static bool load_nvml(void)
{
    if (nvml.tried)
        return nvml.ready;
    nvml.tried = true;
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (!library)
        return false;
    int (*init)(void) = NULL;
    *(void **)&init = dlsym(library, "nvmlInit_v2");
    *(void **)&nvml.driver_version = dlsym(library, "nvmlSystemGetDriverVersion");
    *(void **)&nvml.handle_by_uuid = dlsym(library, "nvmlDeviceGetHandleByUUID");
    *(void **)&nvml.compute_processes = dlsym(library, "nvmlDeviceGetComputeRunningProcesses_v2");
    nvml.ready =
        init && nvml.driver_version && nvml.handle_by_uuid && nvml.compute_processes && init() == 0;
    return nvml.ready;
}

int cuda_count_occupants(const char *uuid)
{
    enum { NVML_TOO_LITTLE_ROOM = 7 };
    void *handle = NULL;
    unsigned count = 0;
    if (!load_nvml() || nvml.handle_by_uuid(uuid, &handle) != 0)
        return -1;
    /* Given no room for the list, the call reports how long it is. */
    int status = nvml.compute_processes(handle, &count, NULL);
    return status == 0 || status == NVML_TOO_LITTLE_ROOM ? (int)count : -1;
}

/* The text is what NVML and CUDA_VISIBLE_DEVICES expect. A MIG instance is known by its name, such
 * as "H100 MIG 1g.10gb". */
static void format_uuid(const struct cudaDeviceProp *gpu, char text[UUID_BYTES])
{
    text += sprintf(text, strstr(gpu->name, " MIG ") ? "MIG" : "GPU");
    for (int i = 0; i < 16; i++) {
        bool starts_group = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
        text += sprintf(text, "%s%02x", starts_group ? "-" : "", (unsigned char)gpu->uuid.bytes[i]);
    }
}

static int64_t clock_rate(int id, enum cudaDeviceAttr clock)
{
    int kilohertz = 0;
    cudaDeviceGetAttribute(&kilohertz, clock, id);
    return INT64_C(1000) * kilohertz;
}

const char *cuda_describe(int id, struct gpu_description *gpu)
{
    struct cudaDeviceProp properties;
    cudaError_t status = cudaGetDeviceProperties(&properties, id);
    if (status != cudaSuccess)
        return cudaGetErrorString(status);
    int64_t memory_clock = clock_rate(id, cudaDevAttrMemoryClockRate);
    int version = 100 * properties.major + 10 * properties.minor;
    gpu->figures = (struct result_device){
        .id = id,
        .sm_version = version,
        .ptx_version = version,
        .sm_default_clock_rate = clock_rate(id, cudaDevAttrClockRate),
        .number_of_sms = properties.multiProcessorCount,
        .max_blocks_per_sm = properties.maxBlocksPerMultiProcessor,
        .max_threads_per_sm = properties.maxThreadsPerMultiProcessor,
        .max_threads_per_block = properties.maxThreadsPerBlock,
        .registers_per_sm = properties.regsPerMultiprocessor,
        .registers_per_block = properties.regsPerBlock,
        .global_memory_size = (int64_t)properties.totalGlobalMem,
        .global_memory_bus_peak_clock_rate = memory_clock,
        .global_memory_bus_width = properties.memoryBusWidth,
        /* The bus moves data on both edges of its clock. An integrated GPU's clock is not the
         * memory's, so its peak stays unknown. */
        .global_memory_bus_bandwidth =
            properties.integrated ? 0 : 2 * memory_clock * properties.memoryBusWidth / 8,
        .l2_cache_size = properties.l2CacheSize,
        .shared_memory_per_sm = (int64_t)properties.sharedMemPerMultiprocessor,
        .shared_memory_per_block = (int64_t)properties.sharedMemPerBlock,
        .ecc_state = properties.ECCEnabled,
    };
    int mode = cudaComputeModeDefault;
    cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, id);
    gpu->exclusive = mode != cudaComputeModeDefault;
    snprintf(gpu->name, sizeof gpu->name, "%s", properties.name);
    format_uuid(&properties, gpu->uuid);
    return NULL;
}

const char *cuda_survey(struct gpu_survey *survey)
{
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess)
        return cudaGetErrorString(status);
    survey->count = count < MAX_GPUS ? (size_t)count : MAX_GPUS;
    for (size_t id = 0; id < survey->count; id++) {
        const char *failure = cuda_describe((int)id, &survey->gpus[id]);
        if (failure)
            return failure;
    }
    char release[80] = "unknown";
    int api = 0;
    if (load_nvml())
        nvml.driver_version(release, sizeof release);
    cudaDriverGetVersion(&api);
    snprintf(survey->driver, sizeof survey->driver, "%s (CUDA %d.%d)", release, api / 1000,
             api % 1000 / 10);
    return NULL;
}
