/* A stopwatch on a stream, for a source's own use. */
#pragma once

#include <nvbench/cuda_call.cuh>

#include <memory>

#ifdef WARPMARK_NVBENCH_CUDA

namespace nvbench
{

struct cuda_timer {
    void start(cudaStream_t stream)
    {
        NVBENCH_CUDA_CALL(cudaEventRecord(m_start.get(), stream));
    }
    void stop(cudaStream_t stream)
    {
        NVBENCH_CUDA_CALL(cudaEventRecord(m_stop.get(), stream));
    }

    bool ready() const
    {
        const cudaError_t status = cudaEventQuery(m_stop.get());
        if (status != cudaErrorNotReady)
            NVBENCH_CUDA_CALL(status);
        return status == cudaSuccess;
    }

    /* In seconds. It waits for the stop. */
    double get_duration() const
    {
        float milliseconds = 0;
        NVBENCH_CUDA_CALL(cudaEventSynchronize(m_stop.get()));
        NVBENCH_CUDA_CALL(cudaEventElapsedTime(&milliseconds, m_start.get(), m_stop.get()));
        return static_cast<double>(milliseconds) / 1000;
    }

  private:
    using event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

    static event make_event()
    {
        cudaEvent_t made = nullptr;
        NVBENCH_CUDA_CALL(cudaEventCreate(&made));
        return event(made, cudaEventDestroy);
    }

    event m_start = make_event(), m_stop = make_event();
};

} // namespace nvbench

#endif
