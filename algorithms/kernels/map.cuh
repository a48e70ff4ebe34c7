// Writes an array from an array of the same length, a tile to a block.
#ifndef ALGORITHMS_KERNELS_MAP_CUH
#define ALGORITHMS_KERNELS_MAP_CUH

#include "algorithms/kernels/blocks/launch.cuh"

namespace wmk
{

template <class T> __device__ T element_before(const T *in, uint64_t index)
{
    return index > 0 ? in[index - 1] : 0;
}

// Handles any pack, including those at the ends. Pack k of the input has the same indices as pack k
// of the output. Map::pack computes a whole pack, and is given the element before it if
// Map::LOOKS_BACK. Map::element computes a single element.
template <class T, class Map>
__device__ void map_any_pack(const Input<T> &in, T *out, uint64_t pack)
{
    if (in.is_inner(pack)) {
        T before = Map::LOOKS_BACK ? element_before(in.data, in.index(pack)) : 0;
        *reinterpret_cast<Pack *>(out + in.index(pack)) = Map::pack(load_inner(in, pack), before);
    } else if (pack < in.packs()) {
#pragma unroll 2
        for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
            if (uint64_t index = in.index(pack, slot); index < in.count)
                out[index] = Map::element(in.data, index);
    }
}

// Asks L2 for a later block's tile in one request, which memory serves a little faster than that
// block's own loads. Asking several MiB ahead loses that gain.
template <class T> __device__ void fetch_later_tile(const Input<T> &in, unsigned tile_packs)
{
    constexpr unsigned PACKS_AHEAD = (3 << 19) / PACK_BYTES;
    uint64_t first = uint64_t{blockIdx.x} * tile_packs + PACKS_AHEAD;
    if (threadIdx.x != 0 || !in.fetch_ahead || !in.is_inner(first + tile_packs - 1))
        return;
#if __CUDA_ARCH__ >= 900
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(in.aligned(first)),
                 "r"(tile_packs * PACK_BYTES));
#endif
}

// Gives each pack the last element of the one before it in the tile; the tile's first is left as it
// is. This is faster than loading those elements again.
template <class T, int PACKS>
__device__ void pass_last_elements_on(const Pack (&packs)[PACKS], T (&before)[PACKS])
{
    T *lasts = reinterpret_cast<T *>(staging) + Share<PACKS>(0).first;
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        lasts[k * WARP_SIZE] = unpack<T>(packs[k]).at[PER_PACK<T> - 1];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        if (k > 0 || threadIdx.x > 0)
            before[k] = *(lasts + k * WARP_SIZE - 1);
}

template <class T, int PACKS, class Map>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE) map_kernel(Input<T> in, T *out)
{
    Share<PACKS> share(blockIdx.x);
    unsigned tile_packs = blockDim.x * PACKS;
    uint64_t tile_start = uint64_t{blockIdx.x} * tile_packs;
    // The condition is the same for the whole block, since the path below may contain a barrier.
    if (!in.is_direct(tile_start) || !in.is_direct(tile_start + tile_packs - 1)) {
        // Unrolling this loop would take enough registers to lower the occupancy.
#pragma unroll 1
        for (int k = 0; k < PACKS; k++)
            map_any_pack<T, Map>(in, out, share[k]);
        return;
    }
    Pack packs[PACKS];
    T before[PACKS] = {};
    load_direct(in, share, packs);
    uint64_t first = in.index(share.first);
    if (Map::LOOKS_BACK && threadIdx.x == 0)
        before[0] = element_before(in.data, first);
    fetch_later_tile(in, tile_packs);
    if constexpr (Map::LOOKS_BACK)
        pass_last_elements_on(packs, before);
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        reinterpret_cast<Pack *>(out + first)[k * WARP_SIZE] = Map::pack(packs[k], before[k]);
}

template <class T, class Map> int map(Launch launch, const void *in, void *out, uint64_t count)
{
    Input<T> input = launch.input<T>(in, count, out);
    return launch.with_packs<8>([&](auto packs) {
        auto kernel = map_kernel<T, packs(), Map>;
        cudaError_t status = Map::LOOKS_BACK
                                 ? launch.share_memory(kernel, WARP_SIZE * packs() * sizeof(T))
                                 : cudaSuccess;
        return status == cudaSuccess ? launch.blocks(kernel, launch.tiles(input.packs()), input,
                                                     static_cast<T *>(out))
                                     : status;
    });
}

} // namespace wmk

#endif
