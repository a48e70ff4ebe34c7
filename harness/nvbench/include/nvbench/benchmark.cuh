#pragma once

#include <nvbench/benchmark_base.cuh>
#include <nvbench/type_list.cuh>
#include <nvbench/type_strings.cuh>

namespace nvbench
{

template <typename Generator, typename TypeAxes = type_list<>> struct benchmark;

/* A Generator is called with the state and a type_list of one type from each axis. */
template <typename Generator, typename... TypeAxes>
struct benchmark<Generator, type_list<TypeAxes...>> final : benchmark_base {
    explicit benchmark(Generator generator = {})
        : benchmark_base(detail::this_source()), m_generator(generator)
    {
        (add_types(TypeAxes{}), ...);
        add_combinations(type_list<>{}, TypeAxes{}...);
    }

  private:
    template <typename T> static std::string name_of()
    {
        return type_strings<T>::input_string();
    }
    template <typename T> static std::string describe()
    {
        return type_strings<T>::description();
    }

    template <typename... Types> void add_types(type_list<Types...>)
    {
        add_type_axis({detail::type_name{&name_of<Types>, &describe<Types>}...});
    }

    template <typename Chosen> static void generate(const benchmark_base &self, state &row)
    {
        Generator generator = static_cast<const benchmark &>(self).m_generator;
        generator(row, Chosen{});
    }

    template <typename Chosen> void add_combinations(Chosen)
    {
        add_function(&generate<Chosen>);
    }

    template <typename... Chosen, typename... Types, typename... Later>
    void add_combinations(type_list<Chosen...>, type_list<Types...>, Later...)
    {
        (add_combinations(type_list<Chosen..., Types>{}, Later{}...), ...);
    }

    Generator m_generator;
};

} // namespace nvbench
