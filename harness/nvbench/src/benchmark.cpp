/* Registering benchmarks and their axes. */
#include "front.hpp"

#include <nvbench/benchmark_manager.cuh>
#include <nvbench/criterion_manager.cuh>

#include <algorithm>

namespace nvbench
{

benchmark_manager &benchmark_manager::get()
{
    static benchmark_manager manager;
    return manager;
}

benchmark_base &benchmark_manager::add(std::unique_ptr<benchmark_base> benchmark)
{
    return *m_benchmarks.emplace_back(std::move(benchmark));
}

criterion_manager &criterion_manager::get()
{
    static criterion_manager manager;
    return manager;
}

stopping_criterion_base &criterion_manager::add(std::unique_ptr<stopping_criterion_base> criterion)
{
    return *m_criteria.emplace_back(std::move(criterion));
}

bool criterion_manager::has(const std::string &name) const
{
    return std::any_of(m_criteria.begin(), m_criteria.end(),
                       [&](const auto &criterion) { return criterion->get_name() == name; });
}

benchmark_base::benchmark_base(const detail::origin &origin) : m_origin(origin) {}

benchmark_base::~benchmark_base() = default;

benchmark_base &benchmark_base::keep_mistake(const std::string &mistake)
{
    if (m_mistake.empty())
        m_mistake = mistake;
    return *this;
}

benchmark_base &benchmark_base::set_name(std::string name)
{
    m_name = std::move(name);
    return *this;
}

benchmark_base &benchmark_base::set_is_cpu_only(bool cpu_only)
{
    m_cpu_only = cpu_only;
    return *this;
}

benchmark_base &benchmark_base::clear_devices()
{
    m_chooses_devices = true;
    return *this;
}

void benchmark_base::add_function(function *added)
{
    m_functions.push_back(added);
}

void benchmark_base::add_type_axis(std::initializer_list<detail::type_name> types)
{
    detail::axis axis{"", WM_AXIS_TYPE, {}, {}};
    for (const detail::type_name &type : types) {
        /* Rows are asked for by name, so two types cannot share one. */
        const std::string wanted = type.input_string();
        std::string name = wanted;
        for (int copy = 2; std::count(axis.values.begin(), axis.values.end(), name); copy++)
            name = wanted + " #" + std::to_string(copy);
        axis.values.push_back(name);
        axis.descriptions.push_back(type.description());
    }
    m_axes.push_back(std::move(axis));

    const std::string letters = "TUVW";
    for (std::size_t i = 0; i < m_axes.size(); i++)
        m_axes[i].name =
            m_axes.size() <= letters.size() ? letters.substr(i, 1) : "T" + std::to_string(i);
}

benchmark_base &benchmark_base::set_type_axes_names(std::vector<std::string> names)
{
    const auto type_axes = static_cast<std::size_t>(std::count_if(
        m_axes.begin(), m_axes.end(), [](const auto &axis) { return axis.kind == WM_AXIS_TYPE; }));
    if (names.size() != type_axes)
        return keep_mistake("set_type_axes_names gives " + std::to_string(names.size()) +
                            " names to " + std::to_string(type_axes) + " type axes");
    for (std::size_t i = 0; i < type_axes; i++)
        m_axes[i].name = std::move(names[i]);
    return *this;
}

benchmark_base &benchmark_base::add_axis(detail::axis axis)
{
    m_axes.push_back(std::move(axis));
    return *this;
}

benchmark_base &benchmark_base::add_int64_axis(std::string name, const std::vector<int64_t> &values,
                                               int64_axis_flags flags)
{
    const bool exponents = flags == int64_axis_flags::power_of_two;
    detail::axis axis{std::move(name), exponents ? WM_AXIS_POW2 : WM_AXIS_INT, {}, {}};
    for (const int64_t value : values) {
        if (exponents && (value < 0 || value > 63))
            return keep_mistake("the axis '" + axis.name + "' takes exponents from 0 to 63, not " +
                                std::to_string(value));
        axis.values.push_back(exponents ? std::to_string(uint64_t{1} << value)
                                        : std::to_string(value));
    }
    return add_axis(std::move(axis));
}

benchmark_base &benchmark_base::add_int64_power_of_two_axis(std::string name,
                                                            const std::vector<int64_t> &exponents)
{
    return add_int64_axis(std::move(name), exponents, int64_axis_flags::power_of_two);
}

benchmark_base &benchmark_base::add_float64_axis(std::string name,
                                                 const std::vector<double> &values)
{
    detail::axis axis{std::move(name), WM_AXIS_FLOAT, {}, {}};
    for (const double value : values)
        axis.values.push_back(detail::to_text(value));
    return add_axis(std::move(axis));
}

benchmark_base &benchmark_base::add_string_axis(std::string name, std::vector<std::string> values)
{
    return add_axis({std::move(name), WM_AXIS_STRING, std::move(values), {}});
}

std::size_t benchmark_base::get_config_count() const
{
    std::size_t count = 1;
    for (const detail::axis &axis : m_axes)
        count *= axis.values.size();
    return count;
}

} // namespace nvbench
