#include "harness/worker/device/cuda_kernels.h"

namespace
{

constexpr unsigned block_size = 256;
constexpr uint64_t max_blocks = 8192;

unsigned grid_size(uint64_t items)
{
    uint64_t blocks = items / block_size + 1;
    return blocks < max_blocks ? blocks : max_blocks;
}

__device__ uint64_t first_item()
{
    return uint64_t{blockIdx.x} * block_size + threadIdx.x;
}

__device__ uint64_t item_stride()
{
    return uint64_t{gridDim.x} * block_size;
}

__device__ unsigned long long *atomic(uint64_t *word)
{
    return reinterpret_cast<unsigned long long *>(word);
}

__device__ uint64_t nanoseconds()
{
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

__global__ void hold_stream(hold *state, uint64_t timeout)
{
    uint64_t start = nanoseconds();
    for (bool late = false; !state->released; late = nanoseconds() - start > timeout) {
        if (late) {
            state->gave_way = 1;
            return;
        }
    }
}

__global__ void warpmark_stamp(stamp *out)
{
    stamp now = {nanoseconds(), static_cast<uint64_t>(clock64()), 0};
    asm volatile("mov.u32 %0, %%smid;" : "=r"(now.sm));
    *out = now;
}

__global__ void warpmark_delay(int64_t cycles)
{
    int64_t start = clock64();
    while (clock64() - start < cycles)
        continue;
}

__global__ void fill(void *memory, pattern contents)
{
    for (uint64_t i = first_item(); i < contents.count; i += item_stride())
        fill_element(memory, &contents, i);
}

__global__ void checksum(const unsigned char *bytes, size_t head, size_t words, size_t size,
                         uint64_t *sum)
{
    const auto *body = reinterpret_cast<const uint64_t *>(bytes + head);
    uint64_t part = 0;
#pragma unroll 4
    for (uint64_t i = first_item(); i < words; i += item_stride())
        part += checksum_term(body[i], head + 8 * i);
    if (first_item() < size - 8 * words) {
        size_t i = first_item() < head ? first_item() : first_item() + 8 * words;
        part += checksum_term(bytes[i], i);
    }
    for (int distance = 16; distance; distance /= 2)
        part += __shfl_down_sync(~0u, part, distance);
    if (threadIdx.x % 32 == 0)
        atomicAdd(atomic(sum), part);
}

__global__ void find_other_byte(const unsigned char *bytes, int byte, size_t size, uint64_t *first)
{
    for (uint64_t i = first_item(); i < size; i += item_stride()) {
        if (bytes[i] != byte) {
            atomicMin(atomic(first), i);
            return;
        }
    }
}

__global__ void find_mismatch(const void *actual, const void *expected, match_rule rule,
                              uint64_t *first)
{
    for (uint64_t i = first_item(); i < rule.count; i += item_stride()) {
        if (!elements_match(actual, expected, &rule, i)) {
            atomicMin(atomic(first), i);
            return;
        }
    }
}

// Doubles that are not negative have the order of their bits.
__global__ void largest_error(const void *actual, const void *expected, match_rule rule,
                              uint64_t *bits)
{
    double largest = 0;
    for (uint64_t i = first_item(); i < rule.count; i += item_stride())
        largest = fmax(largest, element_error(actual, expected, rule.type, i));
    if (largest > 0)
        atomicMax(atomic(bits), __double_as_longlong(largest));
}

} // namespace

void launch_hold(cudaStream_t stream, hold *state, uint64_t timeout_nanoseconds)
{
    hold_stream<<<1, 1, 0, stream>>>(state, timeout_nanoseconds);
}

int kernels_ptx_version()
{
    cudaFuncAttributes attributes{};
    cudaFuncGetAttributes(&attributes, warpmark_stamp);
    return 10 * attributes.ptxVersion;
}

void launch_stamp(cudaStream_t stream, stamp *out)
{
    warpmark_stamp<<<1, 1, 0, stream>>>(out);
}

void launch_spin(cudaStream_t stream, int64_t cycles)
{
    warpmark_delay<<<1, 1, 0, stream>>>(cycles);
}

void launch_fill(cudaStream_t stream, void *memory, pattern contents)
{
    fill<<<grid_size(contents.count), block_size, 0, stream>>>(memory, contents);
}

void launch_checksum(cudaStream_t stream, const void *memory, size_t bytes, uint64_t *sum)
{
    size_t to_boundary = -reinterpret_cast<uintptr_t>(memory) % 8;
    size_t head = to_boundary < bytes ? to_boundary : bytes;
    size_t words = (bytes - head) / 8;
    checksum<<<grid_size(words / 16), block_size, 0, stream>>>(
        static_cast<const unsigned char *>(memory), head, words, bytes, sum);
}

void launch_find_other_byte(cudaStream_t stream, const void *memory, int byte, size_t bytes,
                            uint64_t *first)
{
    find_other_byte<<<grid_size(bytes), block_size, 0, stream>>>(
        static_cast<const unsigned char *>(memory), byte, bytes, first);
}

void launch_find_mismatch(cudaStream_t stream, const void *actual, const void *expected,
                          match_rule rule, uint64_t *first)
{
    find_mismatch<<<grid_size(rule.count), block_size, 0, stream>>>(actual, expected, rule, first);
}

void launch_largest_error(cudaStream_t stream, const void *actual, const void *expected,
                          match_rule rule, uint64_t *bits)
{
    largest_error<<<grid_size(rule.count / 16), block_size, 0, stream>>>(actual, expected, rule,
                                                                         bits);
}
