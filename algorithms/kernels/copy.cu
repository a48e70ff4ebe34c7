#include "algorithms/kernels/map.cuh"

namespace wmk
{
namespace
{

struct Unchanged {
    static constexpr bool LOOKS_BACK = false;

    __device__ static uint8_t element(const uint8_t *in, uint64_t index)
    {
        return in[index];
    }

    __device__ static Pack pack(Pack pack, uint8_t)
    {
        return pack;
    }
};

} // namespace
} // namespace wmk

using namespace wmk;

int wmk_copy(const wmk_context *context, wm_type type, const void *in, void *out, uint64_t count)
{
    Launch launch(context, wmk_copy_tuned, type, count);
    return map<uint8_t, Unchanged>(launch, in, out, count * wm_size_of(type));
}
