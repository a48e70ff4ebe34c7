#pragma once

#include <nvbench/device_info.cuh>

#include <optional>
#include <utility>

namespace nvbench
{

struct cuda_stream {
#ifdef WARPMARK_NVBENCH_CUDA
    cuda_stream() : cuda_stream(nullptr, true)
    {
        NVBENCH_CUDA_CALL(cudaStreamCreate(&m_stream));
    }

    explicit cuda_stream(std::optional<device_info> device) : cuda_stream(nullptr, true)
    {
        device.value_or(device_info(device_info::active_id())).while_active([this] {
            return cudaStreamCreate(&m_stream);
        });
    }

    cuda_stream(cudaStream_t stream, bool owning) : m_stream(stream)
    {
        if (owning)
            m_destroy = [](cudaStream_t owned) { cudaStreamDestroy(owned); };
    }
#endif

    cuda_stream(cuda_stream &&other) noexcept
        : m_stream(other.m_stream), m_destroy(std::exchange(other.m_destroy, nullptr))
    {
    }

    cuda_stream &operator=(cuda_stream &&other) noexcept
    {
        std::swap(m_stream, other.m_stream);
        std::swap(m_destroy, other.m_destroy);
        return *this;
    }

    ~cuda_stream()
    {
        if (m_destroy && m_stream)
            m_destroy(m_stream);
    }

    CUstream_st *get_stream() const
    {
        return m_stream;
    }
    operator CUstream_st *() const
    {
        return m_stream;
    }

  private:
    friend cuda_stream make_cuda_stream_view(CUstream_st *stream);
    explicit cuda_stream(CUstream_st *borrowed) : m_stream(borrowed) {}

    CUstream_st *m_stream;
    void (*m_destroy)(CUstream_st *) = nullptr;
};

inline cuda_stream make_cuda_stream_view(CUstream_st *stream)
{
    return cuda_stream(stream);
}

} // namespace nvbench
