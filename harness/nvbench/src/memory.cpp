/* Keeps the GPU memory that a row's set-up frees, for the set-up of later rows. Mapping gigabytes,
 * and waiting while the driver wipes them afterwards, takes longer than most rows' samples.
 *
 * The linker's --wrap sends the executable's own calls here, as our CMake targets ask it to.
 * Without that, this file is not linked and every call is the real one. */
#include "memory.hpp"

#include <algorithm>
#include <cstdint>
#include <list>
#include <map>
#include <mutex>

/* These are declared here so that the library builds without the toolkit. 0 is cudaSuccess. */
extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
int __real_cudaMalloc(void **, std::size_t);
int __real_cudaFree(void *);
int __real_cudaMemGetInfo(std::size_t *, std::size_t *);
int __wrap_cudaMalloc(void **memory, std::size_t bytes);
int __wrap_cudaFree(void *memory);
int __wrap_cudaMemGetInfo(std::size_t *available, std::size_t *total);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int cudaMemset(void *, int, std::size_t);
int cudaDeviceSynchronize();
int cudaGetDevice(int *);
int cudaGetLastError();
}

namespace
{

constexpr int out_of_memory = 2;

/* The rest is left to the other side of `ab`, and to allocators that do not come through here. */
constexpr std::size_t kept_share = 8;

/* A block serves a request of at least a quarter of its size. */
constexpr std::size_t most_waste = 4;

struct block {
    void *memory;
    std::size_t bytes;
    int device;
};

struct blocks {
    std::mutex lock;
    std::map<void *, block> in_use;
    std::list<block> kept; /* the oldest first */
    std::size_t kept_bytes = 0, limit = 0;
};

int current_device()
{
    int device = 0;
    cudaGetDevice(&device);
    return device;
}

void release_down_to(blocks &all, std::size_t bytes)
{
    for (; all.kept_bytes > bytes; all.kept.pop_front()) {
        all.kept_bytes -= all.kept.front().bytes;
        __real_cudaFree(all.kept.front().memory);
    }
}

bool reuse(blocks &all, block &wanted)
{
    const auto size_if_fit = [&](const block &each) {
        const bool fits = each.device == wanted.device && each.bytes >= wanted.bytes &&
                          each.bytes / most_waste < wanted.bytes;
        return fits ? each.bytes : SIZE_MAX;
    };
    const auto best =
        std::min_element(all.kept.begin(), all.kept.end(), [&](auto &one, auto &other) {
            return size_if_fit(one) < size_if_fit(other);
        });
    if (best == all.kept.end() || size_if_fit(*best) == SIZE_MAX)
        return false;
    wanted = *best;
    all.kept_bytes -= best->bytes;
    all.kept.erase(best);
    return true;
}

/* As cudaFree does, this waits for the device. It also wipes the block, so that a row which never
 * fills its input does not time what an earlier row left there. */
bool keep(blocks &all, const block &freed)
{
    std::size_t available = 0;
    if (!all.limit && __real_cudaMemGetInfo(&available, &all.limit) == 0)
        all.limit /= kept_share;
    if (freed.bytes > all.limit || freed.device != current_device() || cudaDeviceSynchronize() ||
        cudaMemset(freed.memory, 0, freed.bytes) || cudaDeviceSynchronize())
        return false;
    all.kept.push_back(freed);
    all.kept_bytes += freed.bytes;
    release_down_to(all, all.limit);
    return true;
}

/* It is never destroyed, since static objects free memory until the very end. */
blocks &all_blocks()
{
    static auto *all = new blocks;
    return *all;
}

} // namespace

int __wrap_cudaMalloc(void **memory, std::size_t bytes)
{
    blocks &all = all_blocks();
    const std::lock_guard guard(all.lock);
    block given = {nullptr, bytes, current_device()};
    int status = 0;
    if (memory && nvbench::detail::keeps_memory && reuse(all, given))
        *memory = given.memory;
    else
        status = __real_cudaMalloc(memory, bytes);
    if (status == out_of_memory && !all.kept.empty()) {
        cudaGetLastError();
        release_down_to(all, 0);
        status = __real_cudaMalloc(memory, bytes);
    }
    if (status == 0 && memory && bytes)
        all.in_use[*memory] = {*memory, given.bytes, given.device};
    return status;
}

int __wrap_cudaFree(void *memory)
{
    blocks &all = all_blocks();
    std::unique_lock guard(all.lock);
    const auto freed = all.in_use.extract(memory);
    if (freed && nvbench::detail::keeps_memory && keep(all, freed.mapped()))
        return 0;
    guard.unlock();
    return __real_cudaFree(memory);
}

/* A source that sizes its input by the free memory must see all of it. */
int __wrap_cudaMemGetInfo(std::size_t *available, std::size_t *total)
{
    blocks &all = all_blocks();
    const std::lock_guard guard(all.lock);
    release_down_to(all, 0);
    return __real_cudaMemGetInfo(available, total);
}
