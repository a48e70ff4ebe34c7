#pragma once

#include <nvbench/detail/origin.cuh>
#include <nvbench/device_info.cuh>
#include <nvbench/settings.cuh>

#include <warpmark.h>

namespace nvbench
{

struct state;

enum class int64_axis_flags { none, power_of_two };

namespace detail
{

struct suite;

struct axis {
    std::string name;
    wm_axis_kind kind;
    std::vector<std::string> values, descriptions;
};

struct type_name {
    std::string (*input_string)();
    std::string (*description)();
};

} // namespace detail

/* What NVBENCH_BENCH registers. Setters run before main, where an exception would end the process
 * with no name to go by, so a mistake is kept until main can report it. */
struct benchmark_base : detail::settings<benchmark_base> {
    virtual ~benchmark_base();

    benchmark_base &set_name(std::string name);
    benchmark_base &set_is_cpu_only(bool cpu_only);
    benchmark_base &set_type_axes_names(std::vector<std::string> names);
    benchmark_base &add_int64_axis(std::string name, const std::vector<int64_t> &values,
                                   int64_axis_flags flags = int64_axis_flags::none);
    benchmark_base &add_int64_power_of_two_axis(std::string name,
                                                const std::vector<int64_t> &exponents);
    benchmark_base &add_float64_axis(std::string name, const std::vector<double> &values);
    benchmark_base &add_string_axis(std::string name, std::vector<std::string> values);

    const std::string &get_name() const
    {
        return m_name;
    }
    bool get_is_cpu_only() const
    {
        return m_cpu_only;
    }
    std::size_t get_config_count() const;

    /* Only the command line chooses GPUs, so these give a note. */
    benchmark_base &clear_devices();
    benchmark_base &set_devices(const std::vector<int> &)
    {
        return clear_devices();
    }
    benchmark_base &set_devices(const std::vector<device_info> &)
    {
        return clear_devices();
    }
    benchmark_base &add_device(int)
    {
        return clear_devices();
    }
    benchmark_base &add_device(const device_info &)
    {
        return clear_devices();
    }

  protected:
    explicit benchmark_base(const detail::origin &origin);
    void add_type_axis(std::initializer_list<detail::type_name> types);

    /* One for each combination of types, the last axis changing fastest. */
    using function = void(const benchmark_base &, state &);
    void add_function(function *added);

  private:
    friend struct state;
    friend struct detail::suite;

    benchmark_base &add_axis(detail::axis axis);
    benchmark_base &keep_mistake(const std::string &mistake);

    std::string m_name, m_mistake;
    std::vector<detail::axis> m_axes;
    std::vector<function *> m_functions;
    bool m_cpu_only = false, m_chooses_devices = false;
    detail::origin m_origin;
};

} // namespace nvbench
