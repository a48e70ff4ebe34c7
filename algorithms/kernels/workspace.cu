#include <algorithm>

#include "algorithms/kernels/blocks/workspace.cuh"
#include "algorithms/kernels/kernels.h"

using namespace wmk;

size_t wmk_workspace_bytes(wm_type type, uint64_t count)
{
    // copy_if needs a word for each tile. The smallest tile has one pack for each lane of a single
    // warp, and a misaligned start or end can each add a tile.
    uint64_t tiles = count * wm_size_of(type) / (WARP_SIZE * PACK_BYTES) + 2;
    return std::max(REDUCING_WORKSPACE_BYTES, sizeof(Workspace) + tiles * sizeof(unsigned));
}
