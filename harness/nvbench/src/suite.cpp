/* The executable's side of warpmark_suite.h: it becomes warpmark, or serves it. */
#include "front.hpp"

#include <nvbench/main.cuh>

#include <warpmark_suite.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <cxxabi.h>
#include <deque>
#include <dlfcn.h>
#include <fstream>
#include <unistd.h>

/* The program's path, absolute or from the folder of origin.cuh. */
#ifndef WARPMARK_PROGRAM
#define WARPMARK_PROGRAM "../../../../../../bin/warpmark"
#endif

/* A CMake build writes this header, with the project's build type and flags. */
#if __has_include(<warpmark_nvbench_build.h>)
#include <warpmark_nvbench_build.h>
#else
#define WARPMARK_BUILD_TYPE ""
#define WARPMARK_BUILD_FLAGS ""
#endif

namespace nvbench::detail
{

/* This section is not compared, so a path among the flags does not count as a change of code. A
 * constant would be placed after the packed GPU code, whose size varies from build to build, and
 * the code that refers to it would then vary too. */
__attribute__((section(".warpmark_stamp.text"))) char project_flags[] = WARPMARK_BUILD_FLAGS;

/* The registered benchmarks as the harness's table. */
struct suite {
    suite()
    {
        for (const auto &benchmark : benchmark_manager::get().get_benchmarks())
            add(*benchmark);
        m_table.abi_version = WM_ABI_VERSION;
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
            m_axes.push_back({own.kind, own.name.c_str(), own.values.size(), list(own.values),
                              own.kind == WM_AXIS_TYPE ? list(own.descriptions) : nullptr,
                              nullptr});
            axes.push_back(&m_axes.back());
        }
        m_benchmarks.push_back(
            {benchmark.m_cpu_only, benchmark.m_name.c_str(), axes.size(), axes.data()});
        m_benchmark_list.push_back(&m_benchmarks.back());

        /* A source that includes CCCL knows its version, so it is preferred to the others. */
        if (!m_table.cccl_version) {
            m_table.compiler = benchmark.m_origin.compiler;
            m_table.cccl_version = benchmark.m_origin.cccl_version;
            m_header = benchmark.m_origin.header;
            describe_build(benchmark.m_origin);
        }
    }

    /* Without a build system's word, the build type is taken from the source's macros. */
    void describe_build(const origin &source)
    {
        m_table.build_type = *WARPMARK_BUILD_TYPE ? WARPMARK_BUILD_TYPE
                             : source.optimized   ? "optimized"
                                                  : "unoptimized";
        m_table.build_flags =
            *project_flags ? project_flags : source.flags + std::strspn(source.flags, " ");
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

/* The command that this process is to become. It outlives every destructor. */
struct next_command {
    std::string program; /* tried before PATH; empty where it is not known */
    std::vector<std::string> words;
} * next;

/* Replacing the process would skip the destructors that are still due, so they run first. */
void become_warpmark()
{
    abi::__cxa_finalize(nullptr);
    std::vector<char *> argv;
    argv.reserve(next->words.size() + 1);
    for (std::string &word : next->words)
        argv.push_back(word.data());
    argv.push_back(nullptr);
    std::fflush(nullptr);
    execv(next->program.c_str(), argv.data());
    execvp("warpmark", argv.data());
    const std::string places =
        next->program.empty() ? "not" : "neither at " + next->program + " nor";
    std::fprintf(stderr, "%s: this benchmark runs through warpmark, which is %s on PATH: %s\n",
                 program_invocation_name, places.c_str(), std::strerror(errno));
    std::_Exit(EXIT_FAILURE);
}

void become_warpmark_at_exit(const suite &registered, const std::vector<std::string> &args)
{
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        throw std::runtime_error(std::string("cannot find its own file: ") + std::strerror(errno));
    const std::vector<std::string> original = original_words();
    std::vector<std::string> words = {"warpmark", "nvbench", self, std::to_string(original.size())};
    words.insert(words.end(), original.begin(), original.end());
    words.insert(words.end(), args.begin() + (args.empty() ? 0 : 1), args.end());

    std::string own = WARPMARK_PROGRAM;
    if (own[0] != '/')
        own.insert(0, registered.header(), 0, registered.header().rfind('/') + 1);
    next = new next_command{own[0] == '/' ? own : "", std::move(words)};
    if (std::atexit(become_warpmark) != 0)
        throw std::bad_alloc();
}

} // namespace

bool runs_rows(const char *mark)
{
    asm volatile("" : : "r"(mark)); /* in use, even under link-time optimization */
    return std::getenv(WM_SUITE_WORKER) && !std::getenv(WM_SUITE_LISTING);
}

void main_run_benchmarks(option_parser &parser)
{
    const suite registered;
    if (std::getenv(WM_SUITE_WORKER))
        served_status = serve(registered);
    else
        become_warpmark_at_exit(registered, parser.get_args());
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
