// Writes an array from an array of the same length, a tile to a block.
#ifndef ALGORITHMS_KERNELS_MAP_CUH
#define ALGORITHMS_KERNELS_MAP_CUH

#include "algorithms/kernels/blocks/launch.cuh"

namespace wmk
{

// The input's packs are in step with the output's. A Map loads what else a whole pack needs in
// `prepare`, and then turns it into the output's; Map::element does all that for one element.
template <class T, class Map>
__device__ void map_any_pack(const Input<T> &in, T *out, uint64_t pack)
{
    if (in.is_inner(pack)) {
        Map map;
        map.prepare(in.data, in.index(pack));
        *reinterpret_cast<Pack *>(out + in.index(pack)) = map(load_inner(in, pack));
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

template <class T, int PACKS, class Map>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE) map_kernel(Input<T> in, T *out)
{
    Share<PACKS> share(blockIdx.x);
    if (!share.is_direct(in)) {
        // One at a time, or this path's registers would limit how many blocks run at once.
#pragma unroll 1
        for (int k = 0; k < PACKS; k++)
            map_any_pack<T, Map>(in, out, share[k]);
        return;
    }
    Pack packs[PACKS];
    Map maps[PACKS];
    load_direct(in, share, packs);
    uint64_t first = in.index(share.first);
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        maps[k].prepare(in.data, first + k * WARP_SIZE * PER_PACK<T>);
    fetch_later_tile(in, blockDim.x * PACKS);
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        reinterpret_cast<Pack *>(out + first)[k * WARP_SIZE] = maps[k](packs[k]);
}

template <class T, class Map>
int map(const Launch &launch, const void *in, void *out, uint64_t count)
{
    Input<T> input = launch.input<T>(in, count, out);
    return launch.with_packs<8>([&](auto packs) {
        return launch.blocks(map_kernel<T, packs(), Map>, launch.tiles(input.packs()), input,
                             static_cast<T *>(out));
    });
}

} // namespace wmk

#endif
