// In the style of a template library: type axes, a benchmark named base, and exec's tags.
#include <nvbench/nvbench.cuh>

template <class T, class Offset> __global__ void fill(T *out, Offset count)
{
    const Offset i = Offset{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = T{1};
}

template <class T, class Offset> void base(nvbench::state &state, nvbench::type_list<T, Offset>)
{
    const auto count = static_cast<Offset>(state.get_int64("Elements{io}"));
    T *out = nullptr;
    NVBENCH_CUDA_CALL(cudaMalloc(&out, count * sizeof *out));
    state.add_element_count(count);
    state.add_global_memory_writes<T>(count, "Size");
    state.exec(nvbench::exec_tag::gpu | nvbench::exec_tag::timer,
               [&](nvbench::launch &launch, auto &timer) {
                   timer.start();
                   fill<<<(count + 255) / 256, 256, 0, launch.get_stream()>>>(out, count);
                   timer.stop();
               });
    NVBENCH_CUDA_CALL(cudaFree(out));
}

using values = nvbench::type_list<nvbench::int8_t, nvbench::float32_t>;
using offsets = nvbench::type_list<nvbench::uint32_t, nvbench::uint64_t>;
NVBENCH_BENCH_TYPES(base, NVBENCH_TYPE_AXES(values, offsets))
    .set_name("base")
    .set_type_axes_names({"T{ct}", "OffsetT{ct}"})
    .add_int64_power_of_two_axis("Elements{io}", nvbench::range(16, 20, 4));
