#pragma once

#include <nvbench/benchmark_manager.cuh>
#include <nvbench/exec_tag.cuh>
#include <nvbench/launch.cuh>
#include <nvbench/summary.cuh>

#include <memory>

struct wm_suite_row;
struct wm_suite_times;

namespace nvbench
{
namespace detail
{

/* The second argument of a callable under exec_tag::timer. */
struct row_timer {
    explicit row_timer(wm_suite_row *row) : m_row(row) {}
    void start();
    void stop();

  private:
    wm_suite_row *m_row;
};

template <typename Callable, bool Timed>
void call_launcher(void *pointer, launch &context, [[maybe_unused]] row_timer &timer)
{
    Callable &callable = **static_cast<Callable **>(pointer);
    if constexpr (Timed)
        callable(context, timer);
    else
        callable(context);
}

/* Most visits save time by leaving out the CPU time and the batch. A program that can read them
 * says so before main, through this initializer, and then gets them in every visit. */
template <typename> struct reader {
    static inline bool announced = (benchmark_manager::get().summaries_are_read = true);
};

} // namespace detail

/* One row, as its benchmark's function sees it. */
struct state : detail::settings<state> {
    state(const state &) = delete;
    state &operator=(const state &) = delete;

    int64_t get_int64(const std::string &axis) const;
    double get_float64(const std::string &axis) const;
    const std::string &get_string(const std::string &axis) const;
    int64_t get_int64_or_default(const std::string &axis, int64_t otherwise) const;
    double get_float64_or_default(const std::string &axis, double otherwise) const;
    const std::string &get_string_or_default(const std::string &axis,
                                             const std::string &otherwise) const;
    const named_values &get_axis_values() const
    {
        return m_axis_values;
    }
    std::string get_axis_values_as_string(bool color = false) const;
    std::string get_short_description(bool color = false) const;
    std::size_t get_type_config_index() const
    {
        return m_type_index;
    }
    const benchmark_base &get_benchmark() const
    {
        return m_benchmark;
    }
    bool get_is_cpu_only() const
    {
        return m_benchmark.get_is_cpu_only();
    }

    const std::optional<device_info> &get_device() const
    {
        return m_device;
    }
    const cuda_stream &get_cuda_stream() const
    {
        return *m_stream;
    }
    cuda_stream &get_cuda_stream()
    {
        return *m_stream;
    }
    const std::optional<cuda_stream> &get_cuda_stream_optional() const
    {
        return m_stream;
    }
    void set_cuda_stream(cuda_stream &&stream)
    {
        m_stream = std::move(stream);
    }

    void skip(std::string reason);
    bool is_skipped() const
    {
        return !m_skip_reason.empty();
    }
    const std::string &get_skip_reason() const
    {
        return m_skip_reason;
    }

    /* Counts add up, and those given before `exec` make the rates. */
    void add_element_count(std::size_t count, const std::string &name = {});
    void add_global_memory_reads(std::size_t bytes, const std::string &name = {});
    void add_global_memory_writes(std::size_t bytes, const std::string &name = {});
    template <typename T>
    void add_global_memory_reads(std::size_t count, const std::string &column = {})
    {
        add_global_memory_reads(count * sizeof(T), column);
    }
    template <typename T>
    void add_global_memory_writes(std::size_t count, const std::string &column = {})
    {
        add_global_memory_writes(count * sizeof(T), column);
    }
    void set_element_count(std::size_t count)
    {
        m_elements = count;
    }
    void set_global_memory_rw_bytes(std::size_t bytes)
    {
        m_bytes = bytes;
    }
    std::size_t get_element_count() const
    {
        return m_elements;
    }
    std::size_t get_global_memory_rw_bytes() const
    {
        return m_bytes;
    }

    summary &add_summary(std::string tag);
    summary &add_summary(summary whole);
    void add_buffer_size(std::size_t bytes, std::string tag, const std::string &name = {},
                         const std::string &description = {});

    /* These are templates so that only a source which calls one sets detail::reader. */
    template <typename T = void> summary &get_summary(std::string_view tag_or_name)
    {
        return get_summaries<T>()[find_summary(tag_or_name)];
    }
    template <typename T = void> const summary &get_summary(std::string_view tag_or_name) const
    {
        return get_summaries<T>()[find_summary(tag_or_name)];
    }
    template <typename T = void> std::vector<summary> &get_summaries()
    {
        static_cast<void>(detail::reader<T>::announced);
        return m_summaries;
    }
    template <typename T = void> const std::vector<summary> &get_summaries() const
    {
        static_cast<void>(detail::reader<T>::announced);
        return m_summaries;
    }

    /* Samples the callable. What it throws comes out here. */
    template <unsigned Tags, typename Callable> void exec(detail::tags<Tags>, Callable &&callable)
    {
        static_assert(!(Tags & detail::TAG_GPU) || !(Tags & detail::TAG_NO_GPU),
                      "exec_tag::gpu contradicts exec_tag::no_gpu");
        auto *pointer = std::addressof(callable);
        measure(Tags,
                detail::call_launcher<std::remove_reference_t<Callable>,
                                      (Tags & detail::TAG_TIMER) != 0>,
                &pointer);
    }

    template <typename Callable> void exec(Callable &&callable)
    {
        exec(exec_tag::none, callable);
    }

    /* Only in warpmark, so guard it with WARPMARK_NVBENCH. Before `exec`: memory that the callable
     * writes, for `ab` to compare between its sides. The tolerances are for float and double; all
     * other types are compared as bytes. */
    template <typename T>
    void add_output(const T *memory, std::size_t count, double absolute_tolerance = 0,
                    double relative_tolerance = 0)
    {
        constexpr wm_type type = std::is_same_v<T, float>    ? WM_F32
                                 : std::is_same_v<T, double> ? WM_F64
                                                             : WM_I8;
        add_output(type, memory, type == WM_I8 ? count * sizeof(T) : count, absolute_tolerance,
                   relative_tolerance);
    }

    /* Hardware counters are not collected, so these give a note. */
    void collect_cupti_metrics();
    void collect_dram_throughput()
    {
        collect_cupti_metrics();
    }
    void collect_l1_hit_rates()
    {
        collect_cupti_metrics();
    }
    void collect_l2_hit_rates()
    {
        collect_cupti_metrics();
    }
    void collect_loads_efficiency()
    {
        collect_cupti_metrics();
    }
    void collect_stores_efficiency()
    {
        collect_cupti_metrics();
    }
    bool is_cupti_required() const
    {
        return false;
    }
    bool is_dram_throughput_collected() const
    {
        return false;
    }
    bool is_l1_hit_rate_collected() const
    {
        return false;
    }
    bool is_l2_hit_rate_collected() const
    {
        return false;
    }
    bool is_loads_efficiency_collected() const
    {
        return false;
    }
    bool is_stores_efficiency_collected() const
    {
        return false;
    }

  private:
    friend struct detail::suite;
    using caller = void(void *, launch &, detail::row_timer &);

    state(const benchmark_base &benchmark, wm_suite_row *row);
    ~state();
    void run();
    void read_axes();
    void read_options();
    void measure(unsigned tags, caller *call, void *callable);
    void add_output(wm_type type, const void *memory, std::size_t count, double absolute,
                    double relative);
    void send_settings() const;
    void note(const std::string &text) const;
    std::size_t find_summary(std::string_view tag_or_name) const;
    void add_standard_summaries(const wm_suite_times &times);
    void send_summaries() const;

    const benchmark_base &m_benchmark;
    wm_suite_row *m_row;
    named_values m_axis_values;
    std::size_t m_type_index = 0, m_elements = 0, m_bytes = 0;
    std::optional<device_info> m_device;
    std::optional<cuda_stream> m_stream;
    std::vector<summary> m_summaries, m_standard_summaries;
    std::string m_skip_reason;
    std::string m_failure; /* of `exec`: it stands even if the function catches it */
    bool m_executed = false;
};

} // namespace nvbench
