// The host's side of a call: choosing settings, checking them, and sizing the grid.
#ifndef ALGORITHMS_KERNELS_BLOCKS_LAUNCH_CUH
#define ALGORITHMS_KERNELS_BLOCKS_LAUNCH_CUH

#include <algorithm>

#include "algorithms/kernels/blocks/load.cuh"
#include "algorithms/kernels/blocks/queue.cuh"
#include "algorithms/kernels/tuned.h"

namespace wmk
{

constexpr int ORDINARY_SHARED_BYTES = 48 << 10; // what a kernel gets without opting in to more
constexpr int STATIC_SHARED_BYTES = 2 << 10;    // the most that any of our kernels declares

// The dynamic shared memory that Launch::share_memory reserves for a block.
extern __shared__ Pack staging[];

template <int VALUE> using Constant = std::integral_constant<int, VALUE>;

inline int device_attribute(cudaDeviceAttr attribute)
{
    int device = 0;
    int value = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&value, attribute, device);
    return value;
}

class Launch
{
  public:
    Launch(const wmk_context *call, const wm_tuned *table, wm_type type, uint64_t count)
        : context(*call), settings(call->settings ? *call->settings : choose(table, type, count))
    {
    }

    template <class T> Input<T> input(const void *data, uint64_t count, const void *guide) const
    {
        return {data, count, guide, settings.load_policy};
    }

    // Calls start(Constant<packs_per_thread>), for a power of two up to MOST.
    template <int MOST, class Start> cudaError_t with_packs(Start start) const
    {
        if (settings.packs_per_thread == MOST && is_valid())
            return start(Constant<MOST>{});
        if constexpr (MOST > 1)
            return with_packs<MOST / 2>(start);
        else
            return cudaErrorInvalidValue;
    }

    unsigned packs_per_tile() const
    {
        return settings.block_size * settings.packs_per_thread;
    }

    uint64_t tiles(uint64_t packs) const
    {
        return (packs + packs_per_tile() - 1) / packs_per_tile();
    }

    // Gives each warp this much dynamic shared memory.
    template <class Kernel> cudaError_t share_memory(Kernel kernel, size_t warp_bytes)
    {
        shared_bytes = settings.block_size / WARP_SIZE * warp_bytes;
        if (shared_bytes + STATIC_SHARED_BYTES <= ORDINARY_SHARED_BYTES)
            return cudaSuccess;
        // The limit is raised to the maximum, since a call on another host thread may need more
        // than this one.
        int most = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - STATIC_SHARED_BYTES;
        return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
    }

    cudaError_t zero(void *memory, size_t bytes) const
    {
        return cudaMemsetAsync(memory, 0, bytes, context.stream);
    }

    // The caller's workspace, or NULL if it is smaller than this.
    Workspace *workspace(size_t bytes) const
    {
        return context.workspace_bytes < bytes ? nullptr
                                               : static_cast<Workspace *>(context.workspace);
    }

    template <class Kernel, class... Arguments>
    cudaError_t blocks(Kernel kernel, uint64_t count, Arguments... arguments) const
    {
        if (count > INT32_MAX)
            return cudaErrorInvalidValue;
        cudaLaunchConfig_t config = {};
        config.gridDim.x = std::max<uint64_t>(count, 1);
        config.blockDim.x = settings.block_size;
        config.dynamicSmemBytes = shared_bytes;
        config.stream = context.stream;
        config.gridDim.y = config.gridDim.z = config.blockDim.y = config.blockDim.z = 1;
        cudaError_t status = cudaLaunchKernelEx(&config, kernel, arguments...);
        return status == cudaSuccess && context.wait ? cudaStreamSynchronize(context.stream)
                                                     : status;
    }

    // Launches a kernel whose first argument is a Queue of tiles.
    template <class Kernel, class... Arguments>
    cudaError_t queued(Kernel kernel, uint64_t packs, Arguments... arguments) const
    {
        Queue queue = {workspace(REDUCING_WORKSPACE_BYTES), static_cast<unsigned>(tiles(packs))};
        if (!queue.workspace || tiles(packs) >= QUEUE_CLOSED / 2)
            return cudaErrorInvalidValue;
        return blocks(kernel, resident_blocks(kernel, queue.tiles), queue, arguments...);
    }

  private:
    wmk_context context;
    wmk_settings settings;
    size_t shared_bytes = 0;

    static wmk_settings choose(const wm_tuned *table, wm_type type, uint64_t count)
    {
        int sm = 10 * device_attribute(cudaDevAttrComputeCapabilityMajor) +
                 device_attribute(cudaDevAttrComputeCapabilityMinor);
        return wmk_tuned_settings(table, sm, type, count);
    }

    bool is_valid() const
    {
        unsigned threads = settings.block_size;
        return threads > 0 && threads <= MAX_BLOCK_SIZE && threads % WARP_SIZE == 0 &&
               settings.blocks_per_sm >= 0 && settings.load_policy >= WMK_LOAD_CACHED &&
               settings.load_policy <= WMK_LOAD_AHEAD;
    }

    // The number of blocks that can run at once. The grid is no larger, since a block that starts
    // late would delay its first tile, and any early exit that the tile holds.
    template <class Kernel> unsigned resident_blocks(Kernel kernel, unsigned tiles) const
    {
        unsigned sms = device_attribute(cudaDevAttrMultiProcessorCount);
        int per_sm = 1;
        if (tiles > sms)
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, kernel, settings.block_size,
                                                          shared_bytes);
        if (settings.blocks_per_sm > 0)
            per_sm = std::min(per_sm, settings.blocks_per_sm);
        return std::min({tiles, sms * per_sm, MAX_REDUCING_BLOCKS});
    }
};

} // namespace wmk

#endif
