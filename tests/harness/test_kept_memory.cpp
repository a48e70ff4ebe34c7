/* The front end's keeping of freed memory, against a made-up CUDA runtime. */
#include "harness/nvbench/src/memory.hpp"

#include <csetjmp>
#include <cstdarg>
#include <cstring>
#include <map>
#include <random>
#include <vector>

namespace
{

constexpr std::size_t capacity = 8000;
std::map<void *, std::vector<char>> allocations;
std::size_t allocated, real_calls;
int device;

} // namespace

extern "C" {
#include <cmocka.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
int __wrap_cudaMalloc(void **memory, std::size_t bytes);
int __wrap_cudaFree(void *memory);
int __wrap_cudaMemGetInfo(std::size_t *available, std::size_t *total);

int __real_cudaMalloc(void **memory, std::size_t bytes)
{
    real_calls++;
    if (allocated + bytes > capacity)
        return 2;
    std::vector<char> storage(bytes);
    *memory = storage.data();
    allocations[*memory] = std::move(storage);
    allocated += bytes;
    return 0;
}

int __real_cudaFree(void *memory)
{
    real_calls++;
    allocated -= allocations.at(memory).size();
    allocations.erase(memory);
    return 0;
}

int __real_cudaMemGetInfo(std::size_t *available, std::size_t *total)
{
    *available = capacity - allocated;
    *total = capacity;
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

int cudaMemset(void *memory, int byte, std::size_t bytes)
{
    assert_true(bytes <= allocations.at(memory).size());
    std::memset(memory, byte, bytes);
    return 0;
}

int cudaGetDevice(int *current)
{
    *current = device;
    return 0;
}

int cudaDeviceSynchronize()
{
    return 0;
}

int cudaGetLastError()
{
    return 0;
}
}

namespace
{

using nvbench::detail::keeps_memory;

char *allocate(std::size_t bytes)
{
    void *memory = nullptr;
    return __wrap_cudaMalloc(&memory, bytes) == 0 ? static_cast<char *>(memory) : nullptr;
}

int begin_row(void **)
{
    std::size_t available = 0;
    std::size_t total = 0;
    keeps_memory = true;
    device = 0;
    __wrap_cudaMemGetInfo(&available, &total);
    assert_int_equal(available, capacity);
    real_calls = 0;
    return 0;
}

void a_freed_block_is_wiped_and_serves_the_next_row_on_its_gpu(void **)
{
    char *first = allocate(400);
    first[399] = 7;
    __wrap_cudaFree(first);
    assert_ptr_equal(allocate(300), first);
    assert_int_equal(first[399], 0);
    assert_int_equal(real_calls, 1);
    __wrap_cudaFree(first);

    device = 1;
    char *elsewhere = allocate(400);
    assert_ptr_not_equal(elsewhere, first);
    __wrap_cudaFree(elsewhere);
}

void every_call_inside_exec_is_real(void **)
{
    __wrap_cudaFree(allocate(400));
    keeps_memory = false;
    for (int i = 0; i < 3; i++)
        __wrap_cudaFree(allocate(400));
    assert_int_equal(real_calls, 1 + 6);
}

void kept_memory_gives_way_to_a_row_that_needs_all(void **)
{
    __wrap_cudaFree(allocate(400));
    char *all = allocate(capacity);
    assert_non_null(all);
    __wrap_cudaFree(all);
    assert_int_equal(allocated, 0);
}

void random_rows_get_blocks_of_their_own_and_little_stays_kept(void **)
{
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
    for (int row = 0; row < 500; row++) {
        std::map<char *, std::size_t> held;
        for (unsigned i = random() % 5; i > 0; i--) {
            const std::size_t bytes = 1 + random() % 500;
            char *memory = allocate(bytes);
            assert_true(held.emplace(memory, bytes).second);
            assert_true(allocations.at(memory).size() >= bytes);
        }
        for (const auto &each : held)
            __wrap_cudaFree(each.first);
        assert_true(allocated <= capacity / 8);
    }
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_freed_block_is_wiped_and_serves_the_next_row_on_its_gpu,
                               begin_row),
        cmocka_unit_test_setup(every_call_inside_exec_is_real, begin_row),
        cmocka_unit_test_setup(kept_memory_gives_way_to_a_row_that_needs_all, begin_row),
        cmocka_unit_test_setup(random_rows_get_blocks_of_their_own_and_little_stays_kept,
                               begin_row),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
