/* A source's own stopping criterion compiles, but only the harness decides when a row stops. */
#pragma once

#include <nvbench/named_values.cuh>

namespace nvbench
{

class criterion_params : public named_values
{
  public:
    using named_values::named_values;
    void set_from(const criterion_params &other)
    {
        append(other);
    }
};

class stopping_criterion_base
{
  public:
    stopping_criterion_base(std::string name, criterion_params params)
        : m_name(std::move(name)), m_params(std::move(params))
    {
    }
    virtual ~stopping_criterion_base() = default;

    const std::string &get_name() const
    {
        return m_name;
    }
    const criterion_params &get_params() const
    {
        return m_params;
    }

  protected:
    virtual void do_initialize() = 0;
    virtual void do_add_measurement(double seconds) = 0;
    virtual bool do_is_finished() = 0;

    std::string m_name;
    criterion_params m_params;
};

} // namespace nvbench
