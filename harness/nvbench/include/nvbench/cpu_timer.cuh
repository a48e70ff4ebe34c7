/* A stopwatch on the host, for a source's own use. */
#pragma once

#include <nvbench/config.cuh>

#include <chrono>

namespace nvbench
{

struct cpu_timer {
    void start() noexcept
    {
        m_start = std::chrono::steady_clock::now();
    }
    void stop() noexcept
    {
        m_stop = std::chrono::steady_clock::now();
    }

    /* In seconds. */
    double get_duration() const
    {
        return std::chrono::duration<double>(m_stop - m_start).count();
    }

  private:
    std::chrono::steady_clock::time_point m_start, m_stop;
};

} // namespace nvbench
