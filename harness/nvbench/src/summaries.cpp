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

enum visibility { SHOWN, HIDDEN };

/* Without a name it is always hidden. */
summary column(std::string tag, const std::string &name, const char *hint,
               named_values::value_type value, visibility seen = SHOWN)
{
    summary made(std::move(tag));
    if (!name.empty())
        made.set_string("name", name);
    if (name.empty() || seen == HIDDEN)
        made.set_string("hide", "yes");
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

struct statistics {
    double mean, noise, min, q1, median, q3, max;
};

/* The order is NVBench's, since a search by a name that repeats finds the first. */
void add_statistics(std::vector<summary> &columns, const std::string &prefix,
                    const std::string &name, const statistics &time)
{
    const double iqr = time.q3 - time.q1;
    columns.insert(
        columns.end(),
        {
            column(prefix + "min", "Min " + name, "duration", time.min, HIDDEN),
            column(prefix + "max", "Max " + name, "duration", time.max, HIDDEN),
            column(prefix + "mean", name, "duration", time.mean),
            column(prefix + "stdev/absolute", "Noise", "duration", time.noise * time.mean, HIDDEN),
            column(prefix + "stdev/relative", "Noise", "percentage", time.noise),
            column(prefix + "q1", "Q1 " + name, "duration", time.q1, HIDDEN),
            column(prefix + "median", "Median " + name, "duration", time.median, HIDDEN),
            column(prefix + "q3", "Q3 " + name, "duration", time.q3, HIDDEN),
            column(prefix + "iqr/absolute", "IQR", "duration", iqr, HIDDEN),
            column(prefix + "iqr/relative", "Rel IQR", "percentage", iqr / time.median, HIDDEN),
        });
}

bool is_unmeasured(const summary &standard)
{
    const auto *value = detail::find<double>(standard, "value");
    return value && std::isnan(*value);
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

std::size_t state::find_summary(std::string_view tag_or_name) const
{
    for (std::size_t i = 0; i < m_summaries.size(); i++)
        if (m_summaries[i].get_tag() == tag_or_name)
            return i;
    for (std::size_t i = 0; i < m_summaries.size(); i++)
        if (const char *name = text_of(m_summaries[i], "name"); name && name == tag_or_name)
            return i;
    throw std::runtime_error("the row has no summary '" + std::string(tag_or_name) + "'");
}

void state::add_element_count(std::size_t count, const std::string &name)
{
    m_elements += count;
    if (!name.empty())
        add_summary(column("nv/element_count/" + name, name, nullptr, whole(count)))
            .set_string("description", "The source's count of " + name + " in one call");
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

/* What was not measured is left out, so that reading it throws. */
void state::add_standard_summaries(const wm_suite_times &times)
{
    std::vector<summary> &columns = m_standard_summaries;
    const std::string prefix = m_device ? "nv/cold/" : "nv/cpu_only/";
    columns = {column(prefix + "sample_size", "Samples", "sample_size", whole(times.samples)),
               column(prefix + "walltime", "Walltime", "duration", times.walltime, HIDDEN)};
    add_statistics(columns, prefix + "time/cpu/", "CPU Time",
                   {times.cpu_mean, times.cpu_noise, times.cpu_min, times.cpu_q1, times.cpu_median,
                    times.cpu_q3, times.cpu_max});
    if (m_device)
        add_statistics(
            columns, prefix + "time/gpu/", "GPU Time",
            {times.mean, times.noise, times.min, times.q1, times.median, times.q3, times.max});

    const double item_rate = m_elements ? static_cast<double>(m_elements) / times.mean : NAN;
    const double byte_rate = m_bytes ? static_cast<double>(m_bytes) / times.mean : NAN;
    columns.insert(
        columns.end(),
        {
            column(prefix + "bw/item_rate", "Elem/s", "item_rate", item_rate),
            column(prefix + "bw/global/bytes_per_second", "GlobalMem BW", "byte_rate", byte_rate),
            column(prefix + "bw/global/utilization", "BWUtil", "percentage",
                   byte_rate / times.peak_bandwidth),
            column(prefix + "sm_clock_rate/mean", "Clock Rate", "frequency", times.clock_rate,
                   HIDDEN),
            column(prefix + "sm_clock_rate/scaling/percent", "Clock Scaling", "percentage",
                   times.clock_rate / times.default_clock_rate, HIDDEN),
        });
    if (times.batch_calls)
        columns.insert(
            columns.end(),
            {
                column("nv/batch/sample_size", "Samples", "sample_size", whole(times.batch_calls)),
                column("nv/batch/time/gpu/mean", "Batch GPU", "duration", times.batch_mean),
                column("nv/batch/walltime", "Walltime", "duration", times.batch_walltime, HIDDEN),
            });
    for (const summary &standard : columns)
        if (!is_unmeasured(standard))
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
