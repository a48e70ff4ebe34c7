// A call with no reference. Built with CHANGED, it gets slower in the way that the axis Cause
// names.
#include <warpmark.h>

#include <cstring>

#ifndef CHANGED
#define CHANGED false
#endif

namespace
{

cudaStream_t side_stream;
cudaEvent_t forked, joined;
cudaGraphExec_t graph;

// `zero` is 0, which the compiler cannot know.
template <int Live, bool Spills>
__global__ __launch_bounds__(256, Spills ? 8 : 1) void halve(const int *in, int *out,
                                                             uint64_t count, int zero)
{
    const uint64_t i = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    int live[Live];
    int sum = 0;
    if (zero || Spills) {
#pragma unroll
        for (int k = 0; k < Live; k++)
            live[k] = static_cast<const volatile int *>(in)[k];
#pragma unroll
        for (int k = Live - 1; k >= 0; k--)
            sum = sum * live[k] + live[Live - 1 - k];
    }
    out[i] = in[i] / 2 + sum * zero;
}

__global__ void touch(int *out, uint64_t count, int zero)
{
    const uint64_t i = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] += zero;
}

bool is(const wm_row *row, const char *cause)
{
    return !strcmp(wm_string(row, "Cause"), cause);
}

void queue_work(wm_row *row, cudaStream_t stream)
{
    const auto changed = [row](const char *cause) { return CHANGED && is(row, cause); };
    const auto *in = static_cast<const int *>(row->in[0]);
    auto *out = static_cast<int *>(row->out[0]);
    const uint64_t count = changed("half") ? row->elements / 2 : row->elements;
    const unsigned block = changed("block") ? 32 : 256;
    const unsigned grid = (count + block - 1) / block;
    const auto kernel = changed("registers") ? halve<120, false>
                        : changed("spill")   ? halve<48, true>
                                             : halve<1, false>;
    if (changed("copy"))
        cudaMemcpyAsync(out, in, count * sizeof *in, cudaMemcpyDeviceToDevice, stream);
    kernel<<<grid, block, 0, stream>>>(in, out, count, 0);
    if (changed("kernel"))
        touch<<<grid, block, 0, stream>>>(out, count, 0);
    if (changed("synchronisation"))
        cudaStreamSynchronize(stream);
}

void prepare(wm_row *row)
{
    cudaStreamCreateWithFlags(&side_stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&forked, cudaEventDisableTiming);
    cudaEventCreateWithFlags(&joined, cudaEventDisableTiming);
    cudaGraph_t captured;
    cudaStreamBeginCapture(side_stream, cudaStreamCaptureModeThreadLocal);
    if (is(row, "graph"))
        queue_work(row, side_stream);
    cudaStreamEndCapture(side_stream, &captured);
    cudaGraphInstantiateWithFlags(&graph, captured, 0);
    cudaGraphDestroy(captured);
}

void run(wm_row *row)
{
    if (is(row, "graph")) {
        cudaGraphLaunch(graph, row->stream);
    } else if (is(row, "join")) {
        cudaEventRecord(forked, row->stream);
        cudaStreamWaitEvent(side_stream, forked);
        queue_work(row, side_stream);
        cudaEventRecord(joined, side_stream);
        if (!CHANGED)
            cudaStreamWaitEvent(row->stream, joined);
    } else {
        queue_work(row, row->stream);
    }
}

void finish(wm_row *)
{
    cudaGraphExecDestroy(graph);
    cudaEventDestroy(forked);
    cudaEventDestroy(joined);
    cudaStreamDestroy(side_stream);
}

void describe(wm_row *row)
{
    wm_input(row, WM_I32, row->elements);
    wm_output(row, WM_I32, row->elements);
}

const wm_axis axes[] = {
    WM_AXIS("Cause", WM_AXIS_STRING, "none,registers,spill,block,kernel,copy,synchronisation"),
    WM_AXIS("Elements", WM_AXIS_POW2, "24"), WM_AXES_END};
const wm_problem problem = {.axes = axes, .describe = describe};

} // namespace

WM_BENCHMARK(.problem = &problem, .run = run, .prepare = prepare, .finish = finish);
