#pragma once

#include <nvbench/stopping_criterion.cuh>

#include <memory>

namespace nvbench
{

class criterion_manager
{
  public:
    __attribute__((visibility("default"))) static criterion_manager &get();
    stopping_criterion_base &add(std::unique_ptr<stopping_criterion_base> criterion);
    bool has(const std::string &name) const;

  private:
    std::vector<std::unique_ptr<stopping_criterion_base>> m_criteria;
};

} // namespace nvbench

#define NVBENCH_REGISTER_CRITERION(T)                                                              \
    [[maybe_unused]] static auto &WARPMARK_NVBENCH_JOIN(nvbench_criterion_, __COUNTER__) =         \
        ::nvbench::criterion_manager::get().add(std::make_unique<T>())
