/* NVBENCH_MAIN and its hooks. Define any of them before this header, or redefine it afterwards.
 *
 * Started by a user or for a listing, main runs only the hooks of NVBENCH_MAIN_PARSE, so neither
 * needs a GPU. All of them run in each worker, which gets the user's original arguments. In every
 * case main returns, so what it and the program's static objects hold is released. */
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

/* Serves warpmark. Started by a user, it instead arranges for the process to become warpmark once
 * it has exited, with the parser's words as its options. */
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

/* clang-format off */
/* This opens two scopes, which NVBENCH_MAIN_FINALIZE closes, so that what a set-up hook declares
 * lives until its tear-down hook has run. A process that runs no rows skips all that lies between.
 * The section is WM_SUITE_SECTION. It lies beside main, so a shared library never has it. As a
 * constant it would follow the packed GPU code, whose size varies, and so change main's bytes. */
#ifndef NVBENCH_MAIN_INITIALIZE
#define NVBENCH_MAIN_INITIALIZE(argc, argv)                                                        \
    __attribute__((section(".warpmark_suite"))) static char nvbench_mark[] = "nvbench";            \
    if (!::nvbench::detail::runs_rows(nvbench_mark)) {                                             \
        NVBENCH_MAIN_PARSE(argc, argv);                                                            \
        ::nvbench::detail::main_run_benchmarks(parser);                                            \
    } else {                                                                                       \
        NVBENCH_MAIN_INITIALIZE_CUSTOM_PRE(argc, argv);                                            \
        {                                                                                          \
            NVBENCH_MAIN_INITIALIZE_CUSTOM_POST(argc, argv)
#endif

#ifndef NVBENCH_MAIN_FINALIZE
#define NVBENCH_MAIN_FINALIZE()                                                                    \
            NVBENCH_MAIN_FINALIZE_CUSTOM_PRE();                                                    \
        }                                                                                          \
        NVBENCH_MAIN_FINALIZE_CUSTOM_POST();                                                       \
    }                                                                                              \
    static_cast<void>(0)
#endif
/* clang-format on */

/* A main of the user's goes on to use `parser`, so that name is part of the interface. */
#ifndef NVBENCH_MAIN_PARSE
#define NVBENCH_MAIN_PARSE(argc, argv)                                                             \
    ::nvbench::option_parser parser;                                                               \
    WARPMARK_NVBENCH_OWN_OPTIONS(argc, argv, args);                                                \
    WARPMARK_NVBENCH_KEEP_OPTIONS(parser, args)
#endif

/* The suite takes out its own options, first from the array and then from a vector of that name. */
#define WARPMARK_NVBENCH_OWN_OPTIONS(count, array, words)                                          \
    NVBENCH_MAIN_CUSTOM_ARGC_ARGV_HANDLER(count, array);                                           \
    auto words = std::vector<std::string>((array), (array) + (count));                             \
    NVBENCH_MAIN_CUSTOM_ARGS_HANDLER(words)

#define WARPMARK_NVBENCH_KEEP_OPTIONS(keeper, words)                                               \
    NVBENCH_MAIN_PARSE_CUSTOM_PRE(keeper, words);                                                  \
    (keeper).parse(words);                                                                         \
    NVBENCH_MAIN_PARSE_CUSTOM_POST(keeper)

#ifndef NVBENCH_MAIN_RUN_BENCHMARKS
#define NVBENCH_MAIN_RUN_BENCHMARKS(parser) ::nvbench::detail::main_run_benchmarks(parser)
#endif

/* warpmark prints the tables, so the three printing hooks are empty unless a suite defines them. */
#define WARPMARK_NVBENCH_SERVE(options)                                                            \
    NVBENCH_MAIN_PRINT_PREAMBLE(options);                                                          \
    NVBENCH_MAIN_RUN_BENCHMARKS(options);                                                          \
    NVBENCH_MAIN_PRINT_EPILOGUE(options);                                                          \
    NVBENCH_MAIN_PRINT_RESULTS(options)

#ifndef NVBENCH_MAIN_BODY
#define NVBENCH_MAIN_BODY(argc, argv)                                                              \
    NVBENCH_MAIN_INITIALIZE(argc, argv);                                                           \
    {                                                                                              \
        NVBENCH_MAIN_PARSE(argc, argv);                                                            \
        WARPMARK_NVBENCH_SERVE(parser);                                                            \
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

/* The suite's own handlers come before the one that takes any exception. */
#ifndef NVBENCH_MAIN
#define NVBENCH_MAIN                                                                               \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        try {                                                                                      \
            NVBENCH_MAIN_BODY(argc, argv);                                                         \
        }                                                                                          \
        NVBENCH_MAIN_CATCH_EXCEPTIONS_CUSTOM                                                       \
        NVBENCH_MAIN_CATCH_EXCEPTIONS                                                              \
    }
#endif
