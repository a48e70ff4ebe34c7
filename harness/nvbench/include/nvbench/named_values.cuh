#pragma once

#include <nvbench/types.cuh>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace nvbench
{

/* Values in the order in which they were first set. Getters throw on a wrong name or type. */
struct named_values {
    using value_type = std::variant<int64_t, double, std::string>;
    enum class type { int64, float64, string };

    named_values();
    named_values(std::initializer_list<std::pair<std::string, value_type>> values);

    void set_value(std::string name, value_type value);
    void set_int64(std::string name, int64_t value);
    void set_float64(std::string name, double value);
    void set_string(std::string name, std::string value);
    void append(const named_values &other);
    void remove_value(const std::string &name);
    void clear();

    std::size_t get_size() const;
    std::vector<std::string> get_names() const;
    bool has_value(const std::string &name) const;
    type get_type(const std::string &name) const;
    const value_type &get_value(const std::string &name) const;
    int64_t get_int64(const std::string &name) const;
    double get_float64(const std::string &name) const;
    const std::string &get_string(const std::string &name) const;

    bool operator==(const named_values &other) const;

  private:
    std::vector<std::pair<std::string, value_type>> m_values;
};

} // namespace nvbench
