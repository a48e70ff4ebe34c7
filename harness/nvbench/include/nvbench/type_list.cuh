#pragma once

#include <nvbench/config.cuh>

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace nvbench
{

template <typename... Types> struct type_list {
};

template <typename T> struct wrapped_type {
    using type = T;
};

namespace detail
{

template <typename List> struct unpacked;

template <typename... Types> struct unpacked<type_list<Types...>> {
    using size = std::integral_constant<std::size_t, sizeof...(Types)>;
    using tuple = std::tuple<Types...>;
    template <typename... First> using after = type_list<First..., Types...>;

    template <typename Visitor> static void visit([[maybe_unused]] Visitor &visitor)
    {
        (static_cast<void>(visitor(wrapped_type<Types>{})), ...);
    }
};

template <typename... Lists> struct joined : wrapped_type<type_list<>> {
};

template <typename... Types, typename... Lists>
struct joined<type_list<Types...>, Lists...>
    : wrapped_type<typename unpacked<typename joined<Lists...>::type>::template after<Types...>> {
};

template <typename Chosen, typename Lists> struct product : wrapped_type<type_list<Chosen>> {
};

template <typename... Chosen, typename... Types, typename... Lists>
struct product<type_list<Chosen...>, type_list<type_list<Types...>, Lists...>>
    : joined<typename product<type_list<Chosen..., Types>, type_list<Lists...>>::type...> {
};

} // namespace detail

namespace tl
{

template <typename List> using size = typename detail::unpacked<List>::size;

template <std::size_t Index, typename List>
using get = std::tuple_element_t<Index, typename detail::unpacked<List>::tuple>;

template <typename... Lists> using concat = typename detail::joined<Lists...>::type;

template <typename Lists>
using cartesian_product = typename detail::product<type_list<>, Lists>::type;

/* Calls the visitor with a wrapped_type of each type. */
template <typename List, typename Visitor> void foreach (Visitor &&visitor)
{
    detail::unpacked<List>::visit(visitor);
}

} // namespace tl
} // namespace nvbench
