/* Shared by the library's sources. */
#pragma once

#include <nvbench/named_values.cuh>

#include <cstdlib>
#include <stdexcept>

namespace nvbench::detail
{

/* Numbers in text are as in the C locale, whichever locale the source has chosen. With all 17
 * digits allowed, a number takes no more of them than it needs to be read back the same. */
std::string to_text(double number, int digits = 17);
double to_number(const char *text);

/* The value of that name if it is a T, else null. */
template <typename T> const T *find(const named_values &values, const std::string &name)
{
    return values.has_value(name) ? std::get_if<T>(&values.get_value(name)) : nullptr;
}

template <typename T>
const T &find_or(const named_values &values, const std::string &name, const T &otherwise)
{
    const T *value = find<T>(values, name);
    return value ? *value : otherwise;
}

/* What the exception being handled says. */
std::string current_failure();

} // namespace nvbench::detail
