/* What every header of the front end needs. */
#pragma once

#if __cplusplus < 201703L
#error "<nvbench/...> needs C++17 or later"
#endif

/* Guards what only warpmark has, so that a source still builds with NVBench. */
#define WARPMARK_NVBENCH 1

/* CUDA is called from the headers alone, and changes no type's layout. So the library serves any
 * toolkit, and CPU-only benchmarks build without one. */
#if __has_include(<cuda_runtime_api.h>)
#define WARPMARK_NVBENCH_CUDA 1
#include <cuda.h>
#include <cuda_runtime_api.h>
#endif

struct CUstream_st;

#define WARPMARK_NVBENCH_QUOTE(...) #__VA_ARGS__
#define WARPMARK_NVBENCH_TEXT(...) WARPMARK_NVBENCH_QUOTE(__VA_ARGS__)
#define WARPMARK_NVBENCH_PASTE(left, right) left##right
#define WARPMARK_NVBENCH_JOIN(left, right) WARPMARK_NVBENCH_PASTE(left, right)
#define NVBENCH_UNIQUE_IDENTIFIER(prefix) WARPMARK_NVBENCH_JOIN(prefix##_line_, __LINE__)
