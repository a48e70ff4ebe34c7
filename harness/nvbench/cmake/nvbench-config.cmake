# For find_package(nvbench) or find_package(NVBench), with nvbench_DIR or NVBench_DIR set to this
# folder. CMake never looks here by itself, so a real NVBench is not shadowed.
if(NOT TARGET nvbench::nvbench)
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_BINARY_DIR}/warpmark-nvbench"
    EXCLUDE_FROM_ALL)
endif()
