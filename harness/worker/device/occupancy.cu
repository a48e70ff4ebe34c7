#include "harness/worker/device/occupancy.h"

#include <cuda_occupancy.h>

double cuda_occupancy(const launch_facts *launch, const char **limited_by)
{
    const unsigned threads = launch->threads;
    const size_t shared_bytes = launch->shared_bytes;
    static const cudaOccDeviceProp gpu = [] {
        int id = 0;
        cudaDeviceProp properties{};
        cudaGetDevice(&id);
        cudaGetDeviceProperties(&properties, id);
        return cudaOccDeviceProp(properties);
    }();
    /* The kernel ran, so it had leave to use its shared memory. */
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = gpu.maxThreadsPerBlock;
    kernel.numRegs = static_cast<int>(launch->registers);
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    kernel.maxDynamicSharedSizeBytes = shared_bytes;
    kernel.numBlockBarriers = 1;
    cudaOccDeviceState state;
    state.carveoutConfig = launch->carve_out;
    state.cacheConfig = static_cast<cudaOccCacheConfig>(launch->cache_config);
    cudaOccResult result{};
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &gpu, &kernel, &state,
                                                static_cast<int>(threads), shared_bytes))
        return 0;
    const unsigned limits = result.limitingFactors;
    *limited_by = limits & OCC_LIMIT_WARPS           ? "threads"
                  : limits & OCC_LIMIT_REGISTERS     ? "registers"
                  : limits & OCC_LIMIT_SHARED_MEMORY ? "shared memory"
                                                     : "blocks";
    double blocks = result.activeBlocksPerMultiprocessor;
    const double in_clusters = 1.0 * launch->blocks_in_clusters / gpu.numSms;
    if (in_clusters > 0 && in_clusters < blocks) {
        blocks = in_clusters;
        *limited_by = "clusters";
    }
    const unsigned warps = (threads + gpu.warpSize - 1) / gpu.warpSize;
    return blocks * warps * gpu.warpSize / gpu.maxThreadsPerMultiprocessor;
}
