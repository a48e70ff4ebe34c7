#include "harness/worker/device/cuda_spills.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct launched {
    struct launched *next;
    void *function;
    char name[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct launched *kernels;

const CUpti_CallbackId spills_launch_ids[] = {
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel_ptsz,
    0};

static struct launched *find(const char *name)
{
    struct launched *kernel = kernels;
    while (kernel && strcmp(kernel->name, name) != 0)
        kernel = kernel->next;
    return kernel;
}

void CUPTIAPI spills_note_launch(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                 const void *data)
{
    const CUpti_CallbackData *call = data;
    (void)unused;
    if (domain != CUPTI_CB_DOMAIN_DRIVER_API || call->callbackSite != CUPTI_API_ENTER ||
        !call->symbolName)
        return;
    pthread_mutex_lock(&lock);
    struct launched *kernel = find(call->symbolName);
    if (!kernel && (kernel = malloc(sizeof *kernel + strlen(call->symbolName) + 1))) {
        memcpy(kernel->name, call->symbolName, strlen(call->symbolName) + 1);
        kernel->next = kernels;
        kernels = kernel;
    }
    /* The function is the first parameter, or the second after a configuration. */
    if (kernel)
        kernel->function =
            ((void *const *)
                 call->functionParams)[id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx ||
                                       id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz];
    pthread_mutex_unlock(&lock);
}

uint64_t spills_of(const char *kernel)
{
    static __typeof__(cuFuncGetAttribute) *of_function;
    static __typeof__(cuKernelGetAttribute) *of_kernel;
    static __typeof__(cuCtxGetDevice) *get_device;
    if (!of_function) {
        void *driver = dlopen("libcuda.so.1", RTLD_NOW);
        *(void **)&of_function = dlsym(driver, "cuFuncGetAttribute");
        *(void **)&of_kernel = dlsym(driver, "cuKernelGetAttribute");
        *(void **)&get_device = dlsym(driver, "cuCtxGetDevice");
    }
    const struct launched *found = find(kernel);
    CUdevice device = 0;
    int bytes = 0;
    /* A launch takes either kind of handle. */
    if (found &&
        of_function(&bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, found->function) != CUDA_SUCCESS &&
        get_device(&device) == CUDA_SUCCESS)
        of_kernel(&bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, found->function, device);
    return (uint64_t)bytes;
}
