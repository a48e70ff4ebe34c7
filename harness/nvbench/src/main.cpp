/* nvbench::main */
#include <nvbench/main.cuh>

NVBENCH_MAIN
