# Puts this folder in NVBench's place, however a project gets NVBench, with no edit to the project:
#   cmake -DCMAKE_PROJECT_INCLUDE=PREFIX/share/warpmark/nvbench/use.cmake ...
include_guard(GLOBAL)

# CPM and find_package tell the two spellings of the name apart.
foreach(variable CPM_nvbench_SOURCE CPM_NVBench_SOURCE nvbench_DIR NVBench_DIR
    FETCHCONTENT_SOURCE_DIR_NVBENCH)
  set(${variable} "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "warpmark in NVBench's place" FORCE)
endforeach()

# Without a seed, nvcc puts its process id into the names in most benchmark sources, and two builds
# of the same code differ. One source may be compiled into several targets, so each has its own.
set(warpmark_takes_seed
  "$<AND:$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>,$<VERSION_GREATER_EQUAL:$<CUDA_COMPILER_VERSION>,12.9>>")
add_compile_options("$<${warpmark_takes_seed}:-frandom-seed=$<TARGET_PROPERTY:NAME>>")

# Replaces the arguments if the folder is NVBench's: a copy, or a submodule that is not checked out.
function(warpmark_redirect_nvbench folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  string(TOLOWER "${folder}" lower_case)
  if(EXISTS "${folder}/nvbench/nvbench.cuh"
      OR (lower_case MATCHES "/nvbench$" AND NOT EXISTS "${folder}/CMakeLists.txt"))
    set(warpmark_subdirectory "${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
      "${CMAKE_BINARY_DIR}/warpmark-nvbench" PARENT_SCOPE)
  endif()
endfunction()

# This is a macro so that PARENT_SCOPE in a subdirectory still reaches the caller. A macro brings
# the policies of the place where it was defined. POP drops them, so that the subdirectory gets the
# caller's, and PUSH leaves CMake a scope to close.
macro(add_subdirectory)
  set(warpmark_subdirectory ${ARGV})
  warpmark_redirect_nvbench(${ARGV})
  cmake_policy(POP)
  cmake_policy(PUSH)
  _add_subdirectory(${warpmark_subdirectory})
endmacro()
