/* A row's columns: the source's own, and copies of the harness's for the source to read. */
#include "front.hpp"

#include <nvbench/state.cuh>

#include <warpmark_suite.h>

#include <algorithm>
#include <cmath>

namespace nvbench
{
namespace
{

/* Without a name it is hidden. */
summary column(std::string tag, const std::string &name, const char *hint,
               named_values::value_type value)
{
    summary made(std::move(tag));
    if (name.empty())
        made.set_string("hide", "Hidden by default.");
    else
        made.set_string("name", name);
    if (hint)
        made.set_string("hint", hint);
    made.set_value("value", std::move(value));
    return made;
}

int64_t whole(uint64_t count)
{
    return static_cast<int64_t>(count);
}

const char *text_of(const summary &from, const char *key)
{
    const auto *text = detail::find<std::string>(from, key);
    return text ? text->c_str() : nullptr;
}

void add_clock(std::vector<summary> &columns, const std::string &prefix, const char *name,
               double mean, double noise, double min, double max)
{
    columns.push_back(column(prefix + "min", "", "duration", min));
    columns.push_back(column(prefix + "max", "", "duration", max));
    columns.push_back(column(prefix + "mean", name, "duration", mean));
    columns.push_back(column(prefix + "stdev/absolute", "", "duration", noise * mean));
    columns.push_back(column(prefix + "stdev/relative", "Noise", "percentage", noise));
}

} // namespace

summary::summary() = default;

summary::summary(std::string tag) : m_tag(std::move(tag)) {}

summary &state::add_summary(std::string tag)
{
    return m_summaries.emplace_back(std::move(tag));
}

summary &state::add_summary(summary whole)
{
    whole.m_standard = false;
    return m_summaries.emplace_back(std::move(whole));
}

const summary &state::get_summary(std::string_view tag_or_name) const
{
    for (const summary &candidate : m_summaries)
        if (candidate.get_tag() == tag_or_name)
            return candidate;
    for (const summary &candidate : m_summaries)
        if (const char *name = text_of(candidate, "name"); name && name == tag_or_name)
            return candidate;
    throw std::runtime_error("the row has no summary '" + std::string(tag_or_name) + "'");
}

summary &state::get_summary(std::string_view tag_or_name)
{
    return const_cast<summary &>(std::as_const(*this).get_summary(tag_or_name));
}

void state::add_element_count(std::size_t count, const std::string &name)
{
    m_elements += count;
    if (!name.empty())
        add_summary(column("nv/element_count/" + name, name, nullptr, whole(count)))
            .set_string("description", "Number of elements: " + name);
}

void state::add_global_memory_reads(std::size_t bytes, const std::string &name)
{
    m_bytes += bytes;
    if (!name.empty())
        add_buffer_size(bytes, "nv/gmem/reads/" + name, name);
}

void state::add_global_memory_writes(std::size_t bytes, const std::string &name)
{
    m_bytes += bytes;
    if (!name.empty())
        add_buffer_size(bytes, "nv/gmem/writes/" + name, name);
}

void state::add_buffer_size(std::size_t bytes, std::string tag, const std::string &name,
                            const std::string &description)
{
    summary &size = add_summary(column(std::move(tag), name, "bytes", whole(bytes)));
    if (!description.empty())
        size.set_string("description", description);
}

/* What the harness does not tell is there as NAN, since sources look summaries up to hide them. */
void state::add_standard_summaries(const wm_suite_times &times)
{
    std::vector<summary> &columns = m_standard_summaries;
    const std::string prefix = m_device ? "nv/cold/" : "nv/cpu_only/";
    const double unknown = std::nan("");
    columns.push_back(
        column(prefix + "sample_size", "Samples", "sample_size", whole(times.samples)));
    columns.push_back(column(prefix + "walltime", "", "duration", times.walltime));
    if (m_device) {
        add_clock(columns, prefix + "time/cpu/", "CPU Time", times.cpu_mean, times.cpu_noise,
                  unknown, unknown);
        columns.push_back(column(prefix + "sm_clock_rate/mean", "", "frequency", unknown));
        columns.push_back(
            column(prefix + "sm_clock_rate/scaling/percent", "", "percentage", unknown));
    }
    add_clock(columns, prefix + (m_device ? "time/gpu/" : "time/cpu/"),
              m_device ? "GPU Time" : "CPU Time", times.mean, times.noise, times.min, times.max);

    const double byte_rate = static_cast<double>(m_bytes) / times.mean;
    const auto peak = m_benchmark.m_origin.peak_bandwidth;
    if (m_elements)
        columns.push_back(column(prefix + "bw/item_rate", "Elem/s", "item_rate",
                                 static_cast<double>(m_elements) / times.mean));
    if (m_bytes)
        columns.push_back(
            column(prefix + "bw/global/bytes_per_second", "GlobalMem BW", "byte_rate", byte_rate));
    if (m_bytes && m_device && peak)
        columns.push_back(column(prefix + "bw/global/utilization", "BWUtil", "percentage",
                                 byte_rate / peak(m_device->get_id())));
    if (times.batch_calls) {
        columns.push_back(
            column("nv/batch/sample_size", "Samples", "sample_size", whole(times.batch_calls)));
        columns.push_back(
            column("nv/batch/time/gpu/mean", "Batch GPU", "duration", times.batch_mean));
    }
    for (const summary &standard : columns)
        add_summary(standard).m_standard = true;
}

void state::send_summaries() const
{
    for (const summary &own : m_summaries) {
        if (own.m_standard) {
            const auto same = [&](const summary &given) {
                return given.get_tag() == own.get_tag() && given == own;
            };
            if (std::none_of(m_standard_summaries.begin(), m_standard_summaries.end(), same))
                note("A source's changes to the standard columns are ignored.");
            continue;
        }
        const auto *integer = detail::find<int64_t>(own, "value");
        wm_suite_summary sent{};
        sent.size = sizeof sent;
        sent.hidden = own.has_value("hide");
        sent.is_integer = integer != nullptr;
        sent.tag = own.get_tag().c_str();
        sent.name = text_of(own, "name");
        sent.hint = text_of(own, "hint");
        sent.description = text_of(own, "description");
        sent.text = own.has_value("value") ? text_of(own, "value") : "";
        sent.value = integer ? static_cast<double>(*integer) : detail::find_or(own, "value", 0.0);
        m_row->services->add_summary(m_row, &sent);
    }
}

} // namespace nvbench
