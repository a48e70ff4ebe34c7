// Writes an array from an array of the same length, a tile to a block.
#ifndef ALGORITHMS_KERNELS_MAP_CUH
#define ALGORITHMS_KERNELS_MAP_CUH

#include "algorithms/kernels/blocks/launch.cuh"

namespace wmk
{

template <class T, class Map>
__device__ __noinline__ void map_elements(Input<T> in, T *out, uint64_t pack)
{
    for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
        if (uint64_t index = in.index(pack, slot); index < in.count)
            out[index] = Map::element(in.data, index);
}

// The input's packs are in step with the output's. A Map loads what else a pack needs in `prepare`,
// and then turns the pack into the output's; Map::element does all that for one element.
template <class T, int PACKS, class Map>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE) map_kernel(Input<T> in, T *out)
{
    Share<PACKS> share(blockIdx.x);
    Pack packs[PACKS];
    Map maps[PACKS];
    load(in, share, packs);
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        maps[k].prepare(in, share[k]);
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        if (in.is_whole(share[k]))
            *reinterpret_cast<Pack *>(out + in.index(share[k])) = maps[k](packs[k]);
    if (in.is_whole(share[0]) && in.is_whole(share[PACKS - 1]))
        return;
    for (int k = 0; k < PACKS; k++)
        if (!in.is_whole(share[k]) && share[k] < in.packs())
            map_elements<T, Map>(in, out, share[k]);
}

template <class T, class Map>
int map(const Launch &launch, const void *in, void *out, uint64_t count)
{
    Input<T> input = launch.input<T>(in, count, out);
    return launch.with_packs<4>([&](auto packs) {
        return launch.blocks(map_kernel<T, packs(), Map>, launch.tiles(input.packs()), 0, input,
                             static_cast<T *>(out));
    });
}

} // namespace wmk

#endif
