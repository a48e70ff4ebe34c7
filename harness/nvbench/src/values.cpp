/* Named values, and turning things into text. */
#include "front.hpp"

#include <nvbench/type_strings.cuh>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cxxabi.h>

namespace nvbench
{
namespace
{

locale_t c_locale()
{
    static locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
}

template <typename Values> auto place_of(Values &values, const std::string &name)
{
    return std::find_if(values.begin(), values.end(),
                        [&](const auto &entry) { return entry.first == name; });
}

template <typename T>
const T &get(const named_values &values, const std::string &name, const char *type)
{
    if (const T *value = detail::find<T>(values, name))
        return *value;
    throw std::runtime_error(std::string("no ") + type + " value is named '" + name + "'");
}

} // namespace

double detail::to_number(const char *text)
{
    return strtod_l(text, nullptr, c_locale());
}

std::string detail::to_text(double number, int digits)
{
    char text[32];
    locale_t before = uselocale(c_locale());
    int tried = std::min(digits, 15);
    do
        std::snprintf(text, sizeof text, "%.*g", tried, number);
    while (tried++ < digits && to_number(text) != number);
    uselocale(before);
    return text;
}

std::string demangle(const std::string &mangled)
{
    char *plain = abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr);
    std::string name = plain ? plain : mangled;
    std::free(plain);
    return name;
}

std::string detail::current_failure()
{
    try {
        throw;
    } catch (const std::exception &error) {
        return error.what();
    } catch (...) {
        return "an exception of type " + demangle(abi::__cxa_current_exception_type()->name());
    }
}

named_values::named_values() = default;

named_values::named_values(std::initializer_list<std::pair<std::string, value_type>> values)
    : m_values(values)
{
}

void named_values::set_value(std::string name, value_type value)
{
    auto place = place_of(m_values, name);
    if (place == m_values.end())
        m_values.emplace_back(std::move(name), std::move(value));
    else
        place->second = std::move(value);
}

void named_values::set_int64(std::string name, int64_t value)
{
    set_value(std::move(name), value);
}

void named_values::set_float64(std::string name, double value)
{
    set_value(std::move(name), value);
}

void named_values::set_string(std::string name, std::string value)
{
    set_value(std::move(name), std::move(value));
}

void named_values::append(const named_values &other)
{
    for (const auto &[name, value] : other.m_values)
        set_value(name, value);
}

void named_values::remove_value(const std::string &name)
{
    if (has_value(name))
        m_values.erase(place_of(m_values, name));
}

void named_values::clear()
{
    m_values.clear();
}

std::size_t named_values::get_size() const
{
    return m_values.size();
}

std::vector<std::string> named_values::get_names() const
{
    std::vector<std::string> names;
    names.reserve(m_values.size());
    for (const auto &entry : m_values)
        names.push_back(entry.first);
    return names;
}

bool named_values::has_value(const std::string &name) const
{
    return place_of(m_values, name) != m_values.end();
}

const named_values::value_type &named_values::get_value(const std::string &name) const
{
    if (!has_value(name))
        throw std::runtime_error("no value is named '" + name + "'");
    return place_of(m_values, name)->second;
}

named_values::type named_values::get_type(const std::string &name) const
{
    return static_cast<type>(get_value(name).index());
}

int64_t named_values::get_int64(const std::string &name) const
{
    return get<int64_t>(*this, name, "int64");
}

double named_values::get_float64(const std::string &name) const
{
    return get<double>(*this, name, "float64");
}

const std::string &named_values::get_string(const std::string &name) const
{
    return get<std::string>(*this, name, "string");
}

bool named_values::operator==(const named_values &other) const
{
    return m_values == other.m_values;
}

} // namespace nvbench
