/* The executable's side of warpmark_suite.h: it becomes warpmark, or serves it. */
#include "front.hpp"

#include <nvbench/main.cuh>

#include <warpmark_suite.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <deque>
#include <dlfcn.h>
#include <fstream>
#include <unistd.h>

/* The program's path, absolute or from the folder of our headers. */
#ifndef WARPMARK_PROGRAM
#define WARPMARK_PROGRAM "../../../../../bin/warpmark"
#endif

namespace nvbench::detail
{

/* The registered benchmarks as the harness's table. */
struct suite {
    suite()
    {
        for (const auto &benchmark : benchmark_manager::get().get_benchmarks())
            add(*benchmark);
        m_table.size = sizeof m_table;
        m_table.benchmark_count = m_benchmark_list.size();
        m_table.benchmarks = m_benchmark_list.data();
        m_table.run = run;
    }

    const wm_suite *table() const
    {
        return &m_table;
    }

    /* Empty without benchmarks. */
    const std::string &header() const
    {
        return m_header;
    }

  private:
    static void run(wm_suite_row *row)
    {
        state(*benchmark_manager::get().get_benchmarks()[row->benchmark], row).run();
    }

    void add(const benchmark_base &benchmark)
    {
        const auto refuse = [&](const std::string &mistake) {
            throw std::runtime_error("benchmark '" + benchmark.m_name + "': " + mistake);
        };
        if (!benchmark.m_mistake.empty())
            refuse(benchmark.m_mistake);

        std::vector<const wm_suite_axis *> &axes = m_axis_lists.emplace_back();
        for (const axis &own : benchmark.m_axes) {
            for (const wm_suite_axis *earlier : axes)
                if (own.name == earlier->name)
                    refuse("two axes are named '" + own.name + "'");
            m_axes.push_back({sizeof(wm_suite_axis), own.kind, own.name.c_str(), own.values.size(),
                              list(own.values),
                              own.kind == WM_AXIS_TYPE ? list(own.descriptions) : nullptr,
                              nullptr});
            axes.push_back(&m_axes.back());
        }
        m_benchmarks.push_back({sizeof(wm_suite_benchmark), benchmark.m_cpu_only,
                                benchmark.m_name.c_str(), axes.size(), axes.data()});
        m_benchmark_list.push_back(&m_benchmarks.back());

        /* Of a suite's sources, one that has seen CCCL says the most. */
        if (!m_table.cccl_version) {
            m_table.compiler = benchmark.m_origin.compiler;
            m_table.cccl_version = benchmark.m_origin.cccl_version;
            m_header = benchmark.m_origin.header;
        }
    }

    const char *const *list(const std::vector<std::string> &texts)
    {
        std::vector<const char *> &pointers = m_text_lists.emplace_back();
        for (const std::string &text : texts)
            pointers.push_back(text.c_str());
        return pointers.data();
    }

    wm_suite m_table{};
    std::string m_header;
    std::deque<std::vector<const char *>> m_text_lists;
    std::deque<wm_suite_axis> m_axes;
    std::deque<std::vector<const wm_suite_axis *>> m_axis_lists;
    std::deque<wm_suite_benchmark> m_benchmarks;
    std::vector<const wm_suite_benchmark *> m_benchmark_list;
};

namespace
{

int served_status;

int serve(const suite &registered)
{
    const char *path = std::getenv(WM_SUITE_WORKER);
    void *worker = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *server = worker ? dlsym(worker, WM_SUITE_SERVE) : nullptr;
    if (!server)
        throw std::runtime_error(std::string("cannot load warpmark's worker: ") + dlerror());
    return reinterpret_cast<wm_suite_server *>(server)(registered.table());
}

/* Not main's arguments, which a custom main may have edited. */
std::vector<std::string> original_words()
{
    std::ifstream file("/proc/self/cmdline");
    std::vector<std::string> words;
    for (std::string word; std::getline(file, word, '\0');)
        words.push_back(word);
    return words;
}

[[noreturn]] void become_warpmark(const suite &registered, const std::vector<std::string> &args)
{
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        throw std::runtime_error(std::string("cannot find its own file: ") + std::strerror(errno));
    const std::vector<std::string> original = original_words();
    std::vector<std::string> words = {"warpmark", "nvbench", self, std::to_string(original.size())};
    words.insert(words.end(), original.begin(), original.end());
    words.insert(words.end(), args.begin() + (args.empty() ? 0 : 1), args.end());
    std::vector<char *> argv;
    argv.reserve(words.size() + 1);
    for (std::string &word : words)
        argv.push_back(word.data());
    argv.push_back(nullptr);

    std::string own = WARPMARK_PROGRAM;
    if (own[0] != '/')
        own.insert(0, registered.header(), 0, registered.header().rfind('/') + 1);
    std::cout.flush();
    std::fflush(nullptr);
    if (own[0] == '/')
        execv(own.c_str(), argv.data());
    execvp("warpmark", argv.data());
    throw std::runtime_error("this benchmark runs through warpmark, which is " +
                             (own[0] == '/' ? "neither at " + own + " nor" : "not") +
                             " on PATH: " + std::strerror(errno));
}

} // namespace

bool runs_rows(const char *mark)
{
    asm volatile("" : : "r"(mark)); /* in use, even under link-time optimization */
    return std::getenv(WM_SUITE_WORKER) && !std::getenv(WM_SUITE_LISTING);
}

int main_without_rows(const option_parser &parser)
{
    const suite registered;
    if (!std::getenv(WM_SUITE_WORKER))
        become_warpmark(registered, parser.get_args());
    return serve(registered);
}

void main_run_benchmarks(option_parser &parser)
{
    served_status = main_without_rows(parser);
}

int main_status()
{
    return served_status;
}

int main_failure()
{
    std::fprintf(stderr, "%s: %s\n", program_invocation_name, current_failure().c_str());
    return 1;
}

} // namespace nvbench::detail
