/* A source's sampling settings, as options for the harness. */
#include "front.hpp"

#include <nvbench/criterion_manager.cuh>
#include <nvbench/state.cuh>

#include <warpmark_suite.h>

#include <algorithm>

namespace nvbench
{
namespace
{

/* As on the command line, which has percentages where a source has shares. */
std::string option_text(const std::string &name, const named_values::value_type &value)
{
    if (const auto *text = std::get_if<std::string>(&value))
        return *text;
    if (const auto *integer = std::get_if<int64_t>(&value))
        return std::to_string(*integer);
    const double scale = name == "throttle-threshold" || name == "max-noise" ? 100 : 1;
    return detail::to_text(scale * std::get<double>(value), 7); /* some were floats */
}

bool is_flag(const std::string &name)
{
    return name == "profile" || name == "no-batch" || name == "disable-blocking-kernel";
}

} // namespace

double detail::setting_values::number(const char *name, double otherwise) const
{
    const named_values &values = m_options.has_value(name) ? m_options : m_parameters;
    if (const auto *integer = find<int64_t>(values, name))
        return static_cast<double>(*integer);
    return find_or(values, name, otherwise);
}

const std::string &detail::setting_values::get_stopping_criterion() const
{
    static const std::string usual = "stdrel";
    return find_or(m_options, "stopping-criterion", usual);
}

void state::send_settings() const
{
    named_values options = m_options;
    if (criterion_manager::get().has(get_stopping_criterion())) {
        note("The source's own stopping criterion '" + get_stopping_criterion() + "' is ignored.");
        options.remove_value("stopping-criterion");
    } else {
        options.append(m_parameters);
    }

    for (const std::string &name : options.get_names()) {
        const std::string text = option_text(name, options.get_value(name));
        if (is_flag(name) && text == "0")
            continue;
        /* The command line overrides a benchmark's setters, and a state's override both. */
        const bool overrides = std::count(m_changed.begin(), m_changed.end(), name) > 0;
        if (!m_row->services->set_option(m_row, name.c_str(), text.c_str(), overrides))
            note("The source's setting '" + name + "' is ignored.");
    }
}

} // namespace nvbench
