/* A row's life: its axis values, its function, and `exec`. */
#include "front.hpp"
#include "memory.hpp"

#include <nvbench/state.cuh>

#include <warpmark_suite.h>

#include <algorithm>
#include <exception>

namespace nvbench
{
namespace
{

/* Leaves the function of a row that the harness has skipped or failed. */
struct row_ended : std::runtime_error {
    row_ended() : std::runtime_error("the harness has ended this row") {}
};

template <typename T>
const T &axis_value(const named_values &values, const std::string &axis, const char *kind)
{
    if (const T *value = detail::find<T>(values, axis))
        return *value;
    if (values.has_value(axis))
        throw std::runtime_error("the axis '" + axis + "' is no " + kind + " axis");
    std::string known;
    for (const std::string &name : values.get_names())
        known += (known.empty() ? "'" : ", '") + name + "'";
    throw std::runtime_error("there is no axis '" + axis + "'; the benchmark has " +
                             (known.empty() ? "none" : known));
}

/* The harness is C, so no exception may pass through it: each is kept for `exec` to throw. */
struct sampled_call {
    void (*call)(void *, launch &, detail::row_timer &);
    void *callable;
    launch context;
    detail::row_timer timer;
    const char *(*take_error)(); /* until the first call has been checked */
    std::exception_ptr thrown;

    static bool run(void *pointer)
    {
        auto &self = *static_cast<sampled_call *>(pointer);
        try {
            self.call(self.callable, self.context, self.timer);
            check_launches(std::exchange(self.take_error, nullptr));
        } catch (...) {
            self.thrown = std::current_exception();
        }
        return !self.thrown;
    }

    static void check_launches(const char *(*take_error)())
    {
        if (const char *error = take_error ? take_error() : nullptr)
            throw std::runtime_error(std::string("the timed call left a CUDA error: ") + error);
    }
};

} // namespace

void detail::row_timer::start()
{
    m_row->services->start_timer(m_row);
}

void detail::row_timer::stop()
{
    m_row->services->stop_timer(m_row);
}

state::state(const benchmark_base &benchmark, wm_suite_row *row)
    : m_benchmark(benchmark), m_row(row), m_stream(make_cuda_stream_view(row->stream))
{
    static_cast<setting_values &>(*this) = benchmark;
    m_changed.clear();
    if (!benchmark.m_cpu_only)
        m_device.emplace(row->device);
}

state::~state() = default;

void state::note(const std::string &text) const
{
    m_row->services->note(m_row, text.c_str());
}

void state::read_axes()
{
    const char *const *text = m_row->values;
    for (const detail::axis &axis : m_benchmark.m_axes) {
        if (axis.kind == WM_AXIS_TYPE) {
            const auto place = std::find(axis.values.begin(), axis.values.end(), *text);
            if (place == axis.values.end())
                throw std::runtime_error("the axis '" + axis.name + "' has no type '" + *text +
                                         "'");
            m_type_index = m_type_index * axis.values.size() +
                           static_cast<std::size_t>(place - axis.values.begin());
        }
        if (axis.kind == WM_AXIS_INT || axis.kind == WM_AXIS_POW2)
            m_axis_values.set_int64(axis.name,
                                    static_cast<int64_t>(std::strtoull(*text, nullptr, 10)));
        else if (axis.kind == WM_AXIS_FLOAT)
            m_axis_values.set_float64(axis.name, detail::to_number(*text));
        else
            m_axis_values.set_string(axis.name, *text);
        text++;
    }
}

void state::run()
{
    bool ended = false;
    try {
        read_axes();
        read_options();
        if (m_benchmark.m_chooses_devices)
            note("A benchmark's own choice of GPUs is ignored: use --devices.");
        /* A sanitizer needs every buffer to be an allocation of its own size. */
        detail::keeps_memory = !m_options.has_value("profile");
        m_benchmark.m_functions[m_type_index](m_benchmark, *this);
        if (!m_executed)
            m_failure = "the function returned without calling state.exec or state.skip";
    } catch (const row_ended &) {
        ended = true;
    } catch (...) {
        if (m_failure.empty())
            m_failure = "Unexpected error: " + detail::current_failure();
    }

    detail::keeps_memory = false;

    /* Or the next row would be blamed for it. */
    if (m_device && m_benchmark.m_origin.take_error)
        m_benchmark.m_origin.take_error();

    send_summaries();
    /* As in NVBench, a skip excuses whatever goes wrong around it. */
    if (is_skipped())
        m_row->services->skip(m_row, m_skip_reason.c_str());
    else if (!ended && !m_failure.empty())
        m_row->services->fail(m_row, m_failure.c_str());
}

void state::measure(unsigned tags, caller *call, void *callable)
{
    if (is_skipped())
        return;
    const char *mistake = nullptr;
    if (std::exchange(m_executed, true))
        mistake = "state.exec was called twice for one row";
    else if ((tags & detail::TAG_GPU) && !m_device)
        mistake = "exec_tag::gpu contradicts set_is_cpu_only(true)";
    else if ((tags & detail::TAG_NO_GPU) && m_device)
        mistake = "exec_tag::no_gpu needs set_is_cpu_only(true)";
    if (mistake)
        throw std::logic_error(m_failure = mistake);
    send_settings();

    const auto take_error = m_device ? m_benchmark.m_origin.take_error : nullptr;
    if (take_error)
        take_error(); /* the set-up has dealt with its own errors, or would have thrown */
    sampled_call sampled{call,       callable, launch(*m_stream), detail::row_timer(m_row),
                         take_error, {}};
    wm_suite_call request{};
    request.flags =
        (tags & detail::TAG_SYNC ? unsigned{WM_CALL_SYNCHRONIZES} : 0) |
        (tags & detail::TAG_TIMER ? unsigned{WM_CALL_OWN_TIMER} : 0) |
        (tags & detail::TAG_NO_BATCH ? unsigned{WM_CALL_NO_BATCH} : 0) |
        (benchmark_manager::get().summaries_are_read ? unsigned{WM_CALL_READS_TIMES} : 0);
    request.run = sampled_call::run;
    request.context = &sampled;
    request.stream =
        m_stream->get_stream() ? m_stream->get_stream() : m_benchmark.m_origin.default_stream;
    request.elements = m_elements;
    request.bytes_moved = m_bytes;

    const bool kept_memory = detail::keeps_memory.exchange(false);
    const wm_suite_times *times = m_row->services->measure(m_row, &request);
    detail::keeps_memory = kept_memory;
    if (!times && !sampled.thrown)
        throw row_ended();
    try {
        if (sampled.thrown)
            std::rethrow_exception(sampled.thrown);
        sampled_call::check_launches(take_error);
    } catch (...) {
        m_failure = "Unexpected error: " + detail::current_failure();
        throw;
    }
    add_standard_summaries(*times);
}

void state::add_output(wm_type type, const void *memory, std::size_t count, double absolute,
                       double relative)
{
    if (m_executed)
        throw std::logic_error("state.add_output must come before state.exec");
    wm_buffer buffer{};
    buffer.type = type;
    buffer.count = count;
    buffer.absolute_tolerance = absolute;
    buffer.relative_tolerance = relative;
    buffer.starts_as = buffer.counted_by = -1;
    m_row->services->add_output(m_row, memory, &buffer);
}

void state::skip(std::string reason)
{
    m_skip_reason = std::move(reason);
}

void state::collect_cupti_metrics()
{
    note("The collect_* counters are not measured: use --profile under Nsight Compute.");
}

int64_t state::get_int64(const std::string &axis) const
{
    return axis_value<int64_t>(m_axis_values, axis, "int64");
}

double state::get_float64(const std::string &axis) const
{
    return axis_value<double>(m_axis_values, axis, "float64");
}

const std::string &state::get_string(const std::string &axis) const
{
    return axis_value<std::string>(m_axis_values, axis, "string");
}

int64_t state::get_int64_or_default(const std::string &axis, int64_t otherwise) const
{
    return detail::find_or(m_axis_values, axis, otherwise);
}

double state::get_float64_or_default(const std::string &axis, double otherwise) const
{
    return detail::find_or(m_axis_values, axis, otherwise);
}

const std::string &state::get_string_or_default(const std::string &axis,
                                                const std::string &otherwise) const
{
    return detail::find_or(m_axis_values, axis, otherwise);
}

std::string state::get_axis_values_as_string(bool /*color*/) const
{
    std::string text = m_device ? "Device=" + std::to_string(m_device->get_id()) : "";
    const char *const *value = m_row->values;
    for (const detail::axis &axis : m_benchmark.m_axes) {
        text += (text.empty() ? "" : " ") + axis.name + "=";
        const auto bits = static_cast<uint64_t>(get_int64_or_default(axis.name, 0));
        if (axis.kind == WM_AXIS_POW2 && __builtin_popcountll(bits) == 1)
            text += "2^" + std::to_string(__builtin_ctzll(bits));
        else
            text +=
                axis.kind == WM_AXIS_FLOAT ? detail::to_text(get_float64(axis.name), 5) : *value;
        value++;
    }
    return text;
}

std::string state::get_short_description(bool color) const
{
    return m_benchmark.get_name() + " [" + get_axis_values_as_string(color) + "]";
}

} // namespace nvbench
