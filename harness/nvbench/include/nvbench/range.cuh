#pragma once

#include <nvbench/types.cuh>

#include <type_traits>
#include <vector>

namespace nvbench
{

/* From `first` up to and including `last`. Floats are added up in their own type, as rows' names
 * depend on that rounding; half a step of slack keeps it from losing the last. */
template <typename T,
          typename Value = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>>
std::vector<Value> range(T first, T last, T step = T{1})
{
    const T end = std::is_floating_point_v<T> ? static_cast<T>(last + step / 2) : last;
    std::vector<Value> values;
    for (T value = first; value <= end; value = static_cast<T>(value + step))
        values.push_back(static_cast<Value>(value));
    return values;
}

} // namespace nvbench
