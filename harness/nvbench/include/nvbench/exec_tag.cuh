/* What a source says about its timed callable. Tags are joined with |. */
#pragma once

#include <nvbench/config.cuh>

namespace nvbench::detail
{

enum : unsigned { TAG_SYNC = 1, TAG_TIMER = 2, TAG_NO_BATCH = 4, TAG_GPU = 8, TAG_NO_GPU = 16 };

template <unsigned Bits> struct tags {
    template <unsigned More> constexpr tags<Bits | More> operator|(tags<More>) const
    {
        return {};
    }
    template <unsigned Kept> constexpr tags<Bits & Kept> operator&(tags<Kept>) const
    {
        return {};
    }
    constexpr operator bool() const
    {
        return Bits != 0;
    }
};

} // namespace nvbench::detail

namespace nvbench::exec_tag
{

inline constexpr detail::tags<0> none{};
inline constexpr detail::tags<detail::TAG_SYNC | detail::TAG_NO_BATCH> sync{};
inline constexpr detail::tags<detail::TAG_TIMER | detail::TAG_NO_BATCH> timer{};
inline constexpr detail::tags<detail::TAG_NO_BATCH> no_batch{};
inline constexpr detail::tags<detail::TAG_GPU> gpu{};
inline constexpr detail::tags<detail::TAG_NO_GPU> no_gpu{};

} // namespace nvbench::exec_tag
