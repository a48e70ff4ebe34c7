// The calls that scripts/against-nvbench times, written as NVBench benchmarks.
#include <nvbench/nvbench.cuh>

#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/tabulate.h>

#include <map>

NVBENCH_DECLARE_TYPE_STRINGS(__int128, "I128", "int128_t");

namespace
{

class caching_allocator
{
  public:
    using value_type = char;

    ~caching_allocator()
    {
        for (auto &block : idle)
            cudaFree(block.second);
    }

    char *allocate(std::ptrdiff_t bytes)
    {
        char *memory = nullptr;
        if (auto block = idle.extract(bytes))
            memory = block.mapped();
        else if (cudaMalloc(&memory, bytes) != cudaSuccess)
            throw std::bad_alloc();
        sizes[memory] = bytes;
        return memory;
    }

    void deallocate(char *memory, size_t)
    {
        idle.emplace(sizes[memory], memory);
    }

  private:
    std::multimap<size_t, char *> idle;
    std::map<char *, size_t> sizes;
};

template <class T> struct random_value {
    __device__ T operator()(uint64_t index) const
    {
        uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 31)) * 0xbf58476d1ce4e5b9;
        bits ^= bits >> 29;
        if constexpr (std::is_floating_point_v<T>)
            return static_cast<T>(static_cast<int64_t>(bits) * 0x1p-63);
        else
            return static_cast<T>(static_cast<unsigned __int128>(bits) << 64 | bits);
    }
};

template <class T> thrust::device_vector<T> random_input(nvbench::state &state)
{
    thrust::device_vector<T> values(state.get_int64("Elements"));
    thrust::tabulate(values.begin(), values.end(), random_value<T>{});
    state.add_element_count(values.size());
    state.add_global_memory_reads<T>(values.size());
    return values;
}

template <class T> void equal(nvbench::state &state, nvbench::type_list<T>)
{
    auto one = random_input<T>(state);
    auto other = one;
    caching_allocator allocator;
    state.exec(nvbench::exec_tag::sync, [&](nvbench::launch &launch) {
        if (!thrust::equal(thrust::cuda::par(allocator).on(launch.get_stream()), one.begin(),
                           one.end(), other.begin()))
            throw std::logic_error("the copies differ");
    });
}

template <class T> void minmax_element(nvbench::state &state, nvbench::type_list<T>)
{
    auto values = random_input<T>(state);
    caching_allocator allocator;
    state.exec(nvbench::exec_tag::sync, [&](nvbench::launch &launch) {
        thrust::minmax_element(thrust::cuda::par(allocator).on(launch.get_stream()), values.begin(),
                               values.end());
    });
}

template <class T> void sum(nvbench::state &state, nvbench::type_list<T>)
{
    auto values = random_input<T>(state);
    thrust::device_vector<T> total(1);
    size_t bytes = 0;
    auto reduce = [&](void *scratch, cudaStream_t stream) {
        cub::DeviceReduce::Sum(scratch, bytes, values.data().get(), total.data().get(),
                               static_cast<int64_t>(values.size()), stream);
    };
    reduce(nullptr, nullptr);
    thrust::device_vector<char> scratch(bytes);
    state.exec(nvbench::exec_tag::no_batch,
               [&](nvbench::launch &launch) { reduce(scratch.data().get(), launch.get_stream()); });
}

using types = nvbench::type_list<int8_t, int16_t, int32_t, int64_t, __int128, float, double>;

} // namespace

#define OVER_28_ROWS(function)                                                                     \
    NVBENCH_BENCH_TYPES(function, NVBENCH_TYPE_AXES(types))                                        \
        .set_type_axes_names({"T{ct}"})                                                            \
        .add_int64_power_of_two_axis("Elements", nvbench::range(16, 28, 4))

OVER_28_ROWS(equal);
OVER_28_ROWS(minmax_element);
OVER_28_ROWS(sum);
