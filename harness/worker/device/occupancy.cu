#include "harness/worker/device/occupancy.h"

#include <cuda_occupancy.h>

double cuda_occupancy(unsigned threads, unsigned registers, size_t shared_bytes,
                      const char **limited_by)
{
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
    kernel.numRegs = static_cast<int>(registers);
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    kernel.maxDynamicSharedSizeBytes = shared_bytes;
    kernel.numBlockBarriers = 1;
    const cudaOccDeviceState state;
    cudaOccResult result{};
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &gpu, &kernel, &state,
                                                static_cast<int>(threads), shared_bytes))
        return 0;
    const unsigned limits = result.limitingFactors;
    *limited_by = limits & OCC_LIMIT_WARPS           ? "threads"
                  : limits & OCC_LIMIT_REGISTERS     ? "registers"
                  : limits & OCC_LIMIT_SHARED_MEMORY ? "shared memory"
                                                     : "blocks";
    const unsigned warps = (threads + gpu.warpSize - 1) / gpu.warpSize;
    return 1.0 * result.activeBlocksPerMultiprocessor * warps * gpu.warpSize /
           gpu.maxThreadsPerMultiprocessor;
}
