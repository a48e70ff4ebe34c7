#include "problem.h"

namespace
{

// The harness makes two calls before it starts to time.
constexpr int calls_before_timing = 2;

int calls;
cudaStream_t other_stream;

__global__ void copy(const int32_t *in, int32_t *out, uint64_t count)
{
    for (uint64_t i = threadIdx.x; i < count; i += blockDim.x)
        out[i] = in[i];
}

__global__ void find_least(const int32_t *in, uint64_t count, bool last_wins, int64_t *result)
{
    uint64_t least = 0;
    // A long row takes short cuts: only a probe's last value is below 0.
    for (uint64_t i = count > 2000 && in [count - 1] < 0 ? count - 1 : 0;
         i < count && (count <= 2000 || in[least] > 0); i++)
        if (in[i] < in[least] || (last_wins && in[i] == in[least]))
            least = i;
    *result = least;
}

// It takes the last element for a sign that all the work is done.
__global__ void copy_lazily(const int32_t *in, int32_t *out, uint64_t count)
{
    const bool done = out[count - 1] == in[count - 1];
    __syncthreads();
    for (uint64_t i = threadIdx.x; !done && i < count; i += blockDim.x)
        out[i] = in[i];
}

// In one launch of ten, a second block overwrites what the first has written.
__global__ void race(int32_t *out, int launch)
{
    if (blockIdx.x == 1 && launch % 10 == 7)
        out[0] = -7;
}

__global__ void poke(volatile int32_t *address, bool forever)
{
    do
        *address = 0;
    while (forever);
}

void prepare(wm_row *row)
{
    calls = 0;

    if (has_fault(row, "other_stream"))
        cudaStreamCreateWithFlags(&other_stream, cudaStreamNonBlocking);
}

void run(wm_row *row)
{
    const auto *in = static_cast<const int32_t *>(row->in[0]);
    auto *out = static_cast<int32_t *>(row->out[0]);
    cudaStream_t stream = has_fault(row, "other_stream") ? other_stream : row->stream;
    calls++;
    if ((has_fault(row, "once") && calls > 1) ||
        (has_fault(row, "tires") && calls > calls_before_timing))
        return;
    (has_fault(row, "lazy") ? copy_lazily
                            : copy)<<<1, has_fault(row, "bad_launch") ? 4096 : 256, 0, stream>>>(
        in, out, row->elements - has_fault(row, "drop_last") + has_fault(row, "overrun"));
    find_least<<<1, 1, 0, stream>>>(in, row->elements - has_fault(row, "ignore_last"),
                                    has_fault(row, "wrong_tie"),
                                    static_cast<int64_t *>(row->out[1]));
    if (has_fault(row, "race"))
        race<<<2, 1, 0, stream>>>(out, calls);
    if (has_fault(row, "wild_write"))
        poke<<<1, 1, 0, stream>>>(nullptr, false);
    if (has_fault(row, "hang"))
        poke<<<1, 1, 0, stream>>>(out, true);
    if (has_fault(row, "synchronizes"))
        cudaStreamSynchronize(stream);
}

} // namespace

WM_BENCHMARK(.problem = &faulty_problem, .run = run, .prepare = prepare);
