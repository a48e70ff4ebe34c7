#pragma once

#include <nvbench/cuda_stream.cuh>

namespace nvbench
{

/* The first argument of a timed callable. */
struct launch {
    explicit launch(const cuda_stream &stream) : m_stream(&stream) {}
    const cuda_stream &get_stream() const
    {
        return *m_stream;
    }

  private:
    const cuda_stream *m_stream;
};

} // namespace nvbench
