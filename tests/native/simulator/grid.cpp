#include "tests/native/simulator/grid.hpp"

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <thread>
#include <vector>

namespace simulator
{
namespace
{

constexpr unsigned WARP_SIZE = 32;
constexpr size_t STACK_BYTES = size_t{32} << 10;

// Fewer than the occupancy in cuda.hpp promises, as when other work shares the GPU.
constexpr unsigned RESIDENT_BLOCKS = 4;

// Values alternate between two arrays, as a thread may reach the next meeting before all have left.
struct Meeting {
    unsigned held = 0, arrived = 0;
    std::array<std::vector<uint64_t>, 2> values;

    explicit Meeting(unsigned size)
        : values{std::vector<uint64_t>(size), std::vector<uint64_t>(size)}
    {
    }
};

struct Thread {
    ucontext_t context = {};
    const Meeting *meeting = nullptr;
    unsigned held_on_arrival = 0;
    bool finished = false;

    bool can_run() const
    {
        return !finished && (!meeting || meeting->held != held_on_arrival);
    }
};

struct Block {
    const std::function<void()> &kernel;
    std::vector<Thread> threads{blockDim.x};
    std::vector<Meeting> warps{blockDim.x / WARP_SIZE, Meeting(WARP_SIZE)};
    Meeting everyone{blockDim.x};
    ucontext_t scheduler = {};
};

thread_local Block *block;

const uint64_t *meet(Meeting &meeting, unsigned seat, uint64_t value)
{
    std::vector<uint64_t> &values = meeting.values[meeting.held % 2];
    values[seat] = value;
    Thread &self = block->threads[threadIdx.x];
    self.meeting = &meeting;
    self.held_on_arrival = meeting.held;
    if (++meeting.arrived == values.size()) {
        meeting.arrived = 0;
        meeting.held++;
    }
    swapcontext(&self.context, &block->scheduler);
    return values.data();
}

void run_thread()
{
    block->kernel();
    block->threads[threadIdx.x].finished = true;
}

void start(Thread &thread, char *stack)
{
    getcontext(&thread.context);
    thread.context.uc_stack = {stack, 0, STACK_BYTES};
    thread.context.uc_link = &block->scheduler;
    makecontext(&thread.context, run_thread, 0);
}

// Odd blocks go backwards, so that code which counts on one order fails.
bool give_all_a_turn()
{
    bool any = false;
    for (unsigned turn = 0; turn < blockDim.x; turn++) {
        threadIdx.x = blockIdx.x % 2 ? blockDim.x - 1 - turn : turn;
        if (block->threads[threadIdx.x].can_run()) {
            any = true;
            swapcontext(&block->scheduler, &block->threads[threadIdx.x].context);
        }
    }
    return any;
}

void run_block(const std::function<void()> &kernel, char *stacks)
{
    Block own{kernel};
    block = &own;
    for (unsigned i = 0; i < blockDim.x; i++)
        start(own.threads[i], stacks + i * STACK_BYTES);
    while (give_all_a_turn())
        std::this_thread::yield();
    block = nullptr;
    if (!std::all_of(own.threads.begin(), own.threads.end(), std::mem_fn(&Thread::finished))) {
        fprintf(stderr, "block %u waits at a barrier that not all threads reach\n", blockIdx.x);
        abort();
    }
}

} // namespace

void run_grid(const std::function<void()> &kernel)
{
    std::atomic<unsigned> next{0};
    std::vector<std::thread> slots(std::min(gridDim.x, RESIDENT_BLOCKS));
    for (std::thread &slot : slots)
        slot = std::thread([&] {
            std::unique_ptr<char[]> stacks(new char[blockDim.x * STACK_BYTES]);
            while ((blockIdx.x = next++) < gridDim.x)
                run_block(kernel, stacks.get());
        });
    for (std::thread &slot : slots)
        slot.join();
}

const uint64_t *meet_warp(uint64_t value)
{
    return meet(block->warps[threadIdx.x / WARP_SIZE], threadIdx.x % WARP_SIZE, value);
}

const uint64_t *meet_block(uint64_t value)
{
    return meet(block->everyone, threadIdx.x, value);
}

} // namespace simulator
