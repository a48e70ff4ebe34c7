#pragma once

#include <nvbench/named_values.cuh>

namespace nvbench
{

/* A column of a row. The keys that count are name, hint, description, value and hide. */
struct summary : named_values {
    summary();
    explicit summary(std::string tag);

    const std::string &get_tag() const
    {
        return m_tag;
    }
    void set_tag(std::string tag)
    {
        m_tag = std::move(tag);
    }

  private:
    friend struct state;
    std::string m_tag;
    bool m_standard = false; /* it repeats what the harness reports by itself */
};

} // namespace nvbench
