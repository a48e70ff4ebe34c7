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

/* The command line has percentages where a source has shares. */
double option_scale(const std::string &name)
{
    return name == "throttle-threshold" || name == "max-noise" ? 100 : 1;
}

std::string option_text(const std::string &name, const named_values::value_type &value)
{
    if (const auto *text = std::get_if<std::string>(&value))
        return *text;
    if (const auto *integer = std::get_if<int64_t>(&value))
        return std::to_string(*integer);
    return detail::to_text(option_scale(name) * std::get<double>(value), 7); /* some were floats */
}

named_values::value_type option_value(const std::string &name, const char *text)
{
    if (name == "stopping-criterion")
        return text;
    const double number = detail::to_number(text) / option_scale(name);
    if (name == "cold-warmup-runs" || name == "target-samples")
        return std::max(static_cast<int64_t>(number), int64_t{1});
    return number;
}

bool is_criterion_parameter(const std::string &name)
{
    return name == "min-time" || name == "max-noise" || name == "max-angle" || name == "min-r2" ||
           name == "target-samples";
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

void state::read_options()
{
    for (const char *const *option = m_row->options; *option; option += 2)
        (is_criterion_parameter(*option) ? m_parameters : m_options)
            .set_value(*option, option_value(*option, option[1]));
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

    /* The command line overrides a benchmark's setters, and a state's setters override both. */
    const auto overrides = [&](const std::string &name) {
        return std::count(m_changed.begin(), m_changed.end(), name) > 0;
    };
    for (const char *const *option = m_row->options; *option; option += 2)
        if (!overrides(*option))
            options.remove_value(*option);

    for (const std::string &name : options.get_names()) {
        const std::string text = option_text(name, options.get_value(name));
        if (is_flag(name) && text == "0")
            continue;
        if (!m_row->services->set_option(m_row, name.c_str(), text.c_str(), overrides(name)))
            note("The source's setting '" + name + "' is ignored.");
    }
}

} // namespace nvbench
