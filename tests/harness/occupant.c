/* Holds a context on the first GPU, says so, and ends when its input does. */
#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void)
{
    if (cudaSetDevice(0) != cudaSuccess)
        return 1;
    puts("ready");
    fflush(stdout);
    getchar();
    return 0;
}
