/* Enumerators and integers as the values of a type axis. */
#pragma once

#include <nvbench/type_list.cuh>
#include <nvbench/type_strings.cuh>

namespace nvbench
{

template <auto Value, typename T = decltype(Value)>
struct enum_type : std::integral_constant<T, Value> {
};

template <auto... Values> using enum_type_list = type_list<enum_type<Values>...>;

template <typename T, T Value>
struct type_strings<enum_type<Value, T>> : detail::constant_strings<enum_type<Value, T>> {
};

} // namespace nvbench

#define NVBENCH_DECLARE_ENUM_TYPE_STRINGS(E, name_of, long_name_of)                                \
    namespace nvbench                                                                              \
    {                                                                                              \
    template <E Enumerator> struct type_strings<enum_type<Enumerator, E>> {                        \
        static std::string input_string()                                                          \
        {                                                                                          \
            return name_of(Enumerator);                                                            \
        }                                                                                          \
        static std::string description()                                                           \
        {                                                                                          \
            return long_name_of(Enumerator);                                                       \
        }                                                                                          \
    };                                                                                             \
    }
