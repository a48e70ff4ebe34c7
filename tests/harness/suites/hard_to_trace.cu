// Calls that a trace or a sampler can easily misread. tracing_gpu.sh knows the right answers.
#include <nvbench/nvbench.cuh>

#include <cuda.h>

#include <atomic>
#include <thread>

namespace
{

constexpr int turns = 3;
constexpr long long turn_nanoseconds = 150000;

__device__ long long now()
{
    long long nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    return nanoseconds;
}

__global__ void busy(long long nanoseconds, const volatile int *stop = nullptr)
{
    for (const long long start = now(); now() - start < nanoseconds && !(stop && *stop);)
        continue;
}

__global__ void count_down(cudaGraphConditionalHandle loop, int *left)
{
    const bool again = --*left > 0;
    *left = again ? *left : turns;
    cudaGraphSetConditional(loop, again);
}

__global__ void launch_children()
{
    for (int i = 0; i < turns; i++)
        busy<<<1, 1, 0, cudaStreamTailLaunch>>>(turn_nanoseconds);
}

__global__ void use_shared_memory(float *out)
{
    __shared__ float tile[5000];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (out)
        *out = tile[static_cast<int>(*out)];
}

void add_column(nvbench::state &state, const char *name, double value)
{
    auto &summary = state.add_summary(name);
    summary.set_string("name", name);
    summary.set_float64("value", value);
}

void time_one_turn(nvbench::state &state)
{
    state.exec(
        [](nvbench::launch &launch) { busy<<<1, 1, 0, launch.get_stream()>>>(turn_nanoseconds); });
}

void graph_loop(nvbench::state &state)
{
    int *left = nullptr;
    NVBENCH_CUDA_CALL(cudaMalloc(&left, sizeof *left));
    NVBENCH_CUDA_CALL(cudaMemcpy(left, &turns, sizeof turns, cudaMemcpyHostToDevice));
    cudaGraph_t graph = nullptr;
    cudaGraphNode_t node = nullptr;
    cudaGraphNodeParams loop = {cudaGraphNodeTypeConditional};
    loop.conditional.type = cudaGraphCondTypeWhile;
    loop.conditional.size = 1;
    NVBENCH_CUDA_CALL(cudaGraphCreate(&graph, 0));
    NVBENCH_CUDA_CALL(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1,
                                                       cudaGraphCondAssignDefault));
    NVBENCH_CUDA_CALL(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop));
    const nvbench::cuda_stream capture;
    cudaGraph_t body = loop.conditional.phGraph_out[0];
    NVBENCH_CUDA_CALL(cudaStreamBeginCaptureToGraph(capture, body, nullptr, nullptr, 0,
                                                    cudaStreamCaptureModeRelaxed));
    busy<<<1, 1, 0, capture>>>(turn_nanoseconds);
    count_down<<<1, 1, 0, capture>>>(loop.conditional.handle, left);
    NVBENCH_CUDA_CALL(cudaStreamEndCapture(capture, &body));
    cudaGraphExec_t ready = nullptr;
    NVBENCH_CUDA_CALL(cudaGraphInstantiate(&ready, graph, 0));
    state.exec(nvbench::exec_tag::no_batch, [ready](nvbench::launch &launch) {
        NVBENCH_CUDA_CALL(cudaGraphLaunch(ready, launch.get_stream()));
    });
}

void device_launches(nvbench::state &state)
{
    state.exec(nvbench::exec_tag::sync, [](nvbench::launch &launch) {
        launch_children<<<1, 1, 0, launch.get_stream()>>>();
        NVBENCH_CUDA_CALL(cudaStreamSynchronize(launch.get_stream()));
    });
}

void prefetch(nvbench::state &state)
{
    constexpr size_t bytes = 8 << 20;
    void *memory = nullptr;
    NVBENCH_CUDA_CALL(cudaMallocManaged(&memory, bytes));
    state.exec(nvbench::exec_tag::sync, [&](nvbench::launch &launch) {
        for (const auto type : {cudaMemLocationTypeDevice, cudaMemLocationTypeHost})
            NVBENCH_CUDA_CALL(cudaMemPrefetchAsync(
                memory, bytes, {type, state.get_device()->get_id()}, 0, launch.get_stream()));
    });
    NVBENCH_CUDA_CALL(cudaFree(memory));
}

void polling(nvbench::state &state)
{
    state.exec(nvbench::exec_tag::sync, [](nvbench::launch &launch) {
        busy<<<1, 1, 0, launch.get_stream()>>>(turn_nanoseconds);
        while (cudaStreamQuery(launch.get_stream()) == cudaErrorNotReady)
            cudaGetLastError();
    });
}

void fresh_stream(nvbench::state &state)
{
    cudaStreamAttrValue value{};
    NVBENCH_CUDA_CALL(cudaStreamGetAttribute(state.get_cuda_stream(),
                                             cudaStreamAttributeAccessPolicyWindow, &value));
    add_column(state, "Inherited", static_cast<double>(value.accessPolicyWindow.num_bytes));
    value.accessPolicyWindow.num_bytes = 4096;
    NVBENCH_CUDA_CALL(cudaMalloc(&value.accessPolicyWindow.base_ptr, 4096));
    NVBENCH_CUDA_CALL(cudaStreamSetAttribute(state.get_cuda_stream(),
                                             cudaStreamAttributeAccessPolicyWindow, &value));
    time_one_turn(state);
}

void carve_out(nvbench::state &state)
{
    constexpr int threads = 128;
    int blocks = 0;
    NVBENCH_CUDA_CALL(cudaFuncSetAttribute(use_shared_memory,
                                           cudaFuncAttributePreferredSharedMemoryCarveout, 30));
    NVBENCH_CUDA_CALL(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, use_shared_memory, threads, 0));
    add_column(state, "Occupancy",
               1.0 * blocks * threads / state.get_device()->get_max_threads_per_sm());
    state.exec([](nvbench::launch &launch) {
        use_shared_memory<<<1000, threads, 0, launch.get_stream()>>>(nullptr);
    });
}

void resident_kernel(nvbench::state &state)
{
    volatile int *stop = nullptr;
    cudaStream_t aside = nullptr;
    NVBENCH_CUDA_CALL(cudaMallocHost(const_cast<int **>(&stop), sizeof *stop));
    NVBENCH_CUDA_CALL(cudaStreamCreateWithFlags(&aside, cudaStreamNonBlocking));
    *stop = 0;
    busy<<<1, 1, 0, aside>>>(5000000000, stop);
    time_one_turn(state);
    add_column(state, "Resident", cudaStreamQuery(aside) == cudaErrorNotReady);
    cudaGetLastError();
    *stop = 1;
    NVBENCH_CUDA_CALL(cudaStreamSynchronize(aside));
}

void other_thread(nvbench::state &state)
{
    std::atomic<bool> done{false};
    std::thread other([&] {
        cudaStream_t own = nullptr;
        cudaSetDevice(state.get_device()->get_id());
        cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
        for (; !done; cudaStreamSynchronize(own))
            busy<<<1, 1, 0, own>>>(10000);
    });
    time_one_turn(state);
    done = true;
    other.join();
}

void unloaded_module(nvbench::state &state)
{
    static const char ptx[] = ".version 7.0\n.target sm_75\n.address_size 64\n"
                              ".visible .entry spills(.param .u64 at) {\n"
                              ".local .align 8 .b8 frame[512]; .reg .u64 a, b;\n"
                              "ld.param.u64 a, [at]; mov.u64 b, frame; add.u64 b, b, a;\n"
                              "st.local.u64 [b], a; ld.local.u64 a, [frame+16];\n"
                              ".reg .pred p; setp.eq.u64 p, a, 12345; @p trap; ret; }";
    state.exec(nvbench::exec_tag::sync, [](nvbench::launch &launch) {
        CUmodule module = nullptr;
        CUfunction function = nullptr;
        unsigned long long at = 16;
        void *arguments[] = {&at};
        if (cuModuleLoadData(&module, ptx) || cuModuleGetFunction(&function, module, "spills") ||
            cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, launch.get_stream(), arguments,
                           nullptr) ||
            cuStreamSynchronize(launch.get_stream()) || cuModuleUnload(module))
            throw std::runtime_error("the driver refused the module");
    });
}

} // namespace

NVBENCH_BENCH(graph_loop);
NVBENCH_BENCH(device_launches);
NVBENCH_BENCH(prefetch);
NVBENCH_BENCH(polling);
NVBENCH_BENCH(fresh_stream).add_int64_axis("Row", {1, 2});
NVBENCH_BENCH(carve_out);
NVBENCH_BENCH(resident_kernel);
NVBENCH_BENCH(other_thread);
NVBENCH_BENCH(unloaded_module).set_timeout(0.2);
