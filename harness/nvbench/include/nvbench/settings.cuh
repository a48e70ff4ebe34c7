/* The sampling settings that a benchmark and a state share. They are kept under the names of their
 * options, and handed to the harness at `exec`. */
#pragma once

#include <nvbench/stopping_criterion.cuh>

namespace nvbench::detail
{

/* A getter gives what the source has set or, in a state, the command line; else NVBench's default.
 */
struct setting_values {
    int64_t get_min_samples() const
    {
        return static_cast<int64_t>(number("min-samples", 10));
    }
    int64_t get_cold_warmup_runs() const
    {
        return static_cast<int64_t>(number("cold-warmup-runs", 1));
    }
    double get_cold_max_warmup_walltime() const
    {
        return number("cold-max-warmup-walltime", -1);
    }
    double get_batch_target_time() const
    {
        return number("batch-target-time", 0.5);
    }
    double get_skip_time() const
    {
        return number("skip-time", -1);
    }
    double get_timeout() const
    {
        return number("timeout", 15);
    }
    double get_blocking_kernel_timeout() const
    {
        return number("blocking-kernel-timeout", 30);
    }
    double get_min_time() const
    {
        return number("min-time", 0.5);
    }
    double get_max_noise() const
    {
        return number("max-noise", 0.005);
    }
    float get_throttle_threshold() const
    {
        return static_cast<float>(number("throttle-threshold", 0.75));
    }
    float get_throttle_recovery_delay() const
    {
        return static_cast<float>(number("throttle-recovery-delay", 0.05));
    }
    bool get_run_once() const
    {
        return number("profile", 0) > 0;
    }
    bool get_skip_batched() const
    {
        return number("no-batch", 0) > 0;
    }
    bool get_disable_blocking_kernel() const
    {
        return number("disable-blocking-kernel", 0) > 0;
    }
    const std::string &get_stopping_criterion() const;

    criterion_params &get_criterion_params()
    {
        return m_parameters;
    }
    const criterion_params &get_criterion_params() const
    {
        return m_parameters;
    }
    bool has_criterion_param(const std::string &name) const
    {
        return m_parameters.has_value(name);
    }
    int64_t get_criterion_param_int64(const std::string &name) const
    {
        return m_parameters.get_int64(name);
    }
    double get_criterion_param_float64(const std::string &name) const
    {
        return m_parameters.get_float64(name);
    }
    std::string get_criterion_param_string(const std::string &name) const
    {
        return m_parameters.get_string(name);
    }

  protected:
    double number(const char *name, double otherwise) const;

    named_values m_options;
    criterion_params m_parameters;
    std::vector<std::string> m_changed; /* the options set through this very object */
};

template <typename Self> struct settings : setting_values {
    Self &set_min_samples(int64_t count)
    {
        return set("min-samples", count);
    }
    Self &set_cold_warmup_runs(int64_t count)
    {
        return set("cold-warmup-runs", count > 0 ? count : 1);
    }
    Self &set_cold_max_warmup_walltime(double seconds)
    {
        return set("cold-max-warmup-walltime", seconds);
    }
    Self &set_batch_target_time(double seconds)
    {
        return set("batch-target-time", seconds);
    }
    Self &set_skip_time(double seconds)
    {
        return set("skip-time", seconds);
    }
    Self &set_timeout(double seconds)
    {
        return set("timeout", seconds);
    }
    Self &set_blocking_kernel_timeout(double seconds)
    {
        return set("blocking-kernel-timeout", seconds);
    }
    Self &set_throttle_threshold(float share)
    {
        return set("throttle-threshold", static_cast<double>(share));
    }
    Self &set_throttle_recovery_delay(float seconds)
    {
        return set("throttle-recovery-delay", static_cast<double>(seconds));
    }
    Self &set_run_once(bool on)
    {
        return set("profile", int64_t{on});
    }
    Self &set_skip_batched(bool on)
    {
        return set("no-batch", int64_t{on});
    }
    Self &set_disable_blocking_kernel(bool on)
    {
        return set("disable-blocking-kernel", int64_t{on});
    }

    /* It drops the parameters of the criterion before it. */
    Self &set_stopping_criterion(std::string name)
    {
        m_parameters.clear();
        return set("stopping-criterion", std::move(name));
    }

    Self &set_criterion_param_int64(const std::string &name, int64_t value)
    {
        return set(name, value, &m_parameters);
    }
    Self &set_criterion_param_float64(const std::string &name, double value)
    {
        return set(name, value, &m_parameters);
    }
    Self &set_criterion_param_string(const std::string &name, std::string value)
    {
        return set(name, std::move(value), &m_parameters);
    }

    /* From before NVBench had criteria. */
    Self &set_min_time(double seconds)
    {
        return set_criterion_param_float64("min-time", seconds);
    }
    Self &set_max_noise(double share)
    {
        return set_criterion_param_float64("max-noise", share);
    }

  private:
    Self &set(const std::string &name, named_values::value_type value, named_values *list = nullptr)
    {
        (list ? *list : m_options).set_value(name, std::move(value));
        m_changed.push_back(name);
        return static_cast<Self &>(*this);
    }
};

} // namespace nvbench::detail
