#pragma once

#include <atomic>

namespace nvbench::detail
{

/* Whether memory.cpp keeps what is freed. It does so in a row's function, but never inside exec. */
inline std::atomic<bool> keeps_memory;

} // namespace nvbench::detail
