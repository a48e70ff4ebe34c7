/* NVBENCH_MAIN and its hooks. Define any of them before this header, or redefine it afterwards.
 *
 * Started by a user or for a listing, main runs only the hooks of NVBENCH_MAIN_PARSE, so neither
 * needs a GPU. All of them run in each worker, which gets the user's original arguments. */
#pragma once

#include <nvbench/benchmark_manager.cuh>
#include <nvbench/option_parser.cuh>
#include <nvbench/state.cuh>

#include <cstdlib>
#include <iostream>

namespace nvbench::detail
{

/* `mark` is passed only so that the linker keeps its section. */
bool runs_rows(const char *mark);

/* Lists the benchmarks, or becomes warpmark with the parser's words as its options. */
int main_without_rows(const option_parser &parser);

void main_run_benchmarks(option_parser &parser);
int main_status();

/* Prints the exception being handled, and gives the status to exit with. */
int main_failure();

} // namespace nvbench::detail

#ifndef NVBENCH_MAIN_CUSTOM_ARGC_ARGV_HANDLER
#define NVBENCH_MAIN_CUSTOM_ARGC_ARGV_HANDLER(argc, argv)
#endif
#ifndef NVBENCH_MAIN_CUSTOM_ARGS_HANDLER
#define NVBENCH_MAIN_CUSTOM_ARGS_HANDLER(args)
#endif
#ifndef NVBENCH_MAIN_INITIALIZE_CUSTOM_PRE
#define NVBENCH_MAIN_INITIALIZE_CUSTOM_PRE(argc, argv)
#endif
#ifndef NVBENCH_MAIN_INITIALIZE_CUSTOM_POST
#define NVBENCH_MAIN_INITIALIZE_CUSTOM_POST(argc, argv)
#endif
#ifndef NVBENCH_MAIN_PARSE_CUSTOM_PRE
#define NVBENCH_MAIN_PARSE_CUSTOM_PRE(parser, args)
#endif
#ifndef NVBENCH_MAIN_PARSE_CUSTOM_POST
#define NVBENCH_MAIN_PARSE_CUSTOM_POST(parser)
#endif
#ifndef NVBENCH_MAIN_FINALIZE_CUSTOM_PRE
#define NVBENCH_MAIN_FINALIZE_CUSTOM_PRE()
#endif
#ifndef NVBENCH_MAIN_FINALIZE_CUSTOM_POST
#define NVBENCH_MAIN_FINALIZE_CUSTOM_POST()
#endif
#ifndef NVBENCH_MAIN_CATCH_EXCEPTIONS_CUSTOM
#define NVBENCH_MAIN_CATCH_EXCEPTIONS_CUSTOM
#endif
#ifndef NVBENCH_MAIN_PRINT_PREAMBLE
#define NVBENCH_MAIN_PRINT_PREAMBLE(parser)
#endif
#ifndef NVBENCH_MAIN_PRINT_EPILOGUE
#define NVBENCH_MAIN_PRINT_EPILOGUE(parser)
#endif
#ifndef NVBENCH_MAIN_PRINT_RESULTS
#define NVBENCH_MAIN_PRINT_RESULTS(parser)
#endif

/* The section is WM_SUITE_SECTION. It lies beside main, so a shared library never has it. As a
 * constant it would follow the packed GPU code, whose size varies, and so change main's bytes.
 * What the set-up hooks declare lives until the matching tear-down hook has run. */
/* clang-format off */
#ifndef NVBENCH_MAIN_INITIALIZE
#define NVBENCH_MAIN_INITIALIZE(argc, argv)                                                        \
    __attribute__((section(".warpmark_suite"))) static char nvbench_mark[] = "nvbench";            \
    if (!::nvbench::detail::runs_rows(nvbench_mark)) {                                             \
        NVBENCH_MAIN_PARSE(argc, argv);                                                            \
        std::exit(::nvbench::detail::main_without_rows(parser));                                   \
    }                                                                                              \
    { NVBENCH_MAIN_INITIALIZE_CUSTOM_PRE(argc, argv);                                              \
    { NVBENCH_MAIN_INITIALIZE_CUSTOM_POST(argc, argv)
#endif

#ifndef NVBENCH_MAIN_FINALIZE
#define NVBENCH_MAIN_FINALIZE()                                                                    \
    NVBENCH_MAIN_FINALIZE_CUSTOM_PRE(); }                                                          \
    NVBENCH_MAIN_FINALIZE_CUSTOM_POST(); }                                                         \
    static_cast<void>(0)
#endif
/* clang-format on */

#ifndef NVBENCH_MAIN_PARSE
#define NVBENCH_MAIN_PARSE(argc, argv)                                                             \
    NVBENCH_MAIN_CUSTOM_ARGC_ARGV_HANDLER(argc, argv);                                             \
    std::vector<std::string> args((argv), (argv) + (argc));                                        \
    NVBENCH_MAIN_CUSTOM_ARGS_HANDLER(args);                                                        \
    ::nvbench::option_parser parser;                                                               \
    NVBENCH_MAIN_PARSE_CUSTOM_PRE(parser, args);                                                   \
    parser.parse(args);                                                                            \
    NVBENCH_MAIN_PARSE_CUSTOM_POST(parser)
#endif

#ifndef NVBENCH_MAIN_RUN_BENCHMARKS
#define NVBENCH_MAIN_RUN_BENCHMARKS(parser) ::nvbench::detail::main_run_benchmarks(parser)
#endif

#ifndef NVBENCH_MAIN_BODY
#define NVBENCH_MAIN_BODY(argc, argv)                                                              \
    NVBENCH_MAIN_INITIALIZE(argc, argv);                                                           \
    {                                                                                              \
        NVBENCH_MAIN_PARSE(argc, argv);                                                            \
        NVBENCH_MAIN_PRINT_PREAMBLE(parser);                                                       \
        NVBENCH_MAIN_RUN_BENCHMARKS(parser);                                                       \
        NVBENCH_MAIN_PRINT_EPILOGUE(parser);                                                       \
        NVBENCH_MAIN_PRINT_RESULTS(parser);                                                        \
    }                                                                                              \
    NVBENCH_MAIN_FINALIZE();                                                                       \
    return ::nvbench::detail::main_status();
#endif

#ifndef NVBENCH_MAIN_CATCH_EXCEPTIONS
#define NVBENCH_MAIN_CATCH_EXCEPTIONS                                                              \
    catch (...)                                                                                    \
    {                                                                                              \
        return ::nvbench::detail::main_failure();                                                  \
    }
#endif

#ifndef NVBENCH_MAIN
#define NVBENCH_MAIN                                                                               \
    int main(int argc, char **argv)                                                                \
    try {                                                                                          \
        NVBENCH_MAIN_BODY(argc, argv);                                                             \
    }                                                                                              \
    NVBENCH_MAIN_CATCH_EXCEPTIONS_CUSTOM NVBENCH_MAIN_CATCH_EXCEPTIONS
#endif
