# A project as it would be written for NVBench.
cmake_minimum_required(VERSION 3.18)
project(suite CXX CUDA)

if(CPM_nvbench_SOURCE)
  add_subdirectory("${CPM_nvbench_SOURCE}" nvbench)
else()
  find_package(nvbench REQUIRED)
endif()

add_library(work SHARED work.cpp)
add_executable(templates.bench.fill.base templates.cu)
target_link_libraries(templates.bench.fill.base PRIVATE nvbench::main)
add_executable(OWN_MAIN_NVBENCH own_main.cpp)
target_link_libraries(OWN_MAIN_NVBENCH PRIVATE nvbench::nvbench work)
add_executable(faults.bench.host.base faults.cpp)
target_link_libraries(faults.bench.host.base PRIVATE nvbench::main)
