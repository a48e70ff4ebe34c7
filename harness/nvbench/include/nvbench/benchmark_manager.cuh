#pragma once

#include <nvbench/benchmark_base.cuh>

#include <memory>

namespace nvbench
{

struct benchmark_manager {
    using benchmark_vector = std::vector<std::unique_ptr<benchmark_base>>;

    /* Visible, so that an executable and its shared libraries fill the same list. */
    __attribute__((visibility("default"))) static benchmark_manager &get();

    benchmark_base &add(std::unique_ptr<benchmark_base> benchmark);
    const benchmark_vector &get_benchmarks() const
    {
        return m_benchmarks;
    }

    /* Whether any source of this program reads a row's summaries. */
    bool summaries_are_read = false;

  private:
    benchmark_vector m_benchmarks;
};

} // namespace nvbench
