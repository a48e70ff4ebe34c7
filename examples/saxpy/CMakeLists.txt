cmake_minimum_required(VERSION 3.18)
project(saxpy C)
find_package(warpmark REQUIRED)

warpmark_add_benchmark(host.bench.saxpy.basic.base host.c)

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  warpmark_add_benchmark(gpu.bench.saxpy.first.base first.cu)
  warpmark_add_benchmark(gpu.bench.saxpy.checked.base checked.cu)
endif()
