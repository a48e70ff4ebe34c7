/* How a type appears on a type axis. */
#pragma once

#include <nvbench/types.cuh>

#include <string>
#include <type_traits>
#include <typeinfo>

namespace nvbench
{

std::string demangle(const std::string &mangled);

template <typename T> std::string demangle()
{
    return nvbench::demangle(typeid(T).name());
}

template <typename T> struct type_strings {
    static std::string input_string()
    {
        return nvbench::demangle<T>();
    }
    static std::string description()
    {
        return "";
    }
};

namespace detail
{

template <typename Constant> struct constant_strings {
    static std::string input_string()
    {
        using T = typename Constant::value_type;
        if constexpr (std::is_enum_v<T>)
            return std::to_string(static_cast<std::underlying_type_t<T>>(Constant::value));
        else
            return std::to_string(Constant::value);
    }
    static std::string description()
    {
        return nvbench::demangle<Constant>();
    }
};

} // namespace detail

template <typename T, T Value>
struct type_strings<std::integral_constant<T, Value>>
    : detail::constant_strings<std::integral_constant<T, Value>> {
};

} // namespace nvbench

#define NVBENCH_DECLARE_TYPE_STRINGS(T, name, long_name)                                           \
    namespace nvbench                                                                              \
    {                                                                                              \
    template <> struct type_strings<T> {                                                           \
        static std::string input_string()                                                          \
        {                                                                                          \
            return name;                                                                           \
        }                                                                                          \
        static std::string description()                                                           \
        {                                                                                          \
            return long_name;                                                                      \
        }                                                                                          \
    };                                                                                             \
    }

/* Tuning scripts paste the descriptions into sources, so each must name its type. */
NVBENCH_DECLARE_TYPE_STRINGS(std::int8_t, "I8", "int8_t")
NVBENCH_DECLARE_TYPE_STRINGS(std::uint8_t, "U8", "uint8_t")
NVBENCH_DECLARE_TYPE_STRINGS(std::int16_t, "I16", "int16_t")
NVBENCH_DECLARE_TYPE_STRINGS(std::uint16_t, "U16", "uint16_t")
NVBENCH_DECLARE_TYPE_STRINGS(std::int32_t, "I32", "int32_t")
NVBENCH_DECLARE_TYPE_STRINGS(std::uint32_t, "U32", "uint32_t")
NVBENCH_DECLARE_TYPE_STRINGS(std::int64_t, "I64", "int64_t")
NVBENCH_DECLARE_TYPE_STRINGS(std::uint64_t, "U64", "uint64_t")
NVBENCH_DECLARE_TYPE_STRINGS(float, "F32", "float")
NVBENCH_DECLARE_TYPE_STRINGS(double, "F64", "double")
