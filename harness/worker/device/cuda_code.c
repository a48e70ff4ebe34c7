#include "harness/worker/device/cuda_code.h"

#include "harness/worker/device/cupti_library.h"
#include "harness/worker/device/kernel_table.h"

#include <dlfcn.h>
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct kernel_table kernels;

static const CUpti_CallbackId launch_ids[] = {
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel,
    CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel_ptsz};

static void note_kernel(void *module, const char *name, struct kernel_code code)
{
    kernel_table_load(&kernels, ((const CUpti_ModuleResourceData *)module)->moduleId, name, code);
}

static void note_module(CUpti_CallbackId id, CUpti_ModuleResourceData *module)
{
    pthread_mutex_lock(&lock);
    if (id == CUPTI_CBID_RESOURCE_MODULE_LOADED)
        cubin_read(module->pCubin, module->cubinSize, note_kernel, module);
    else
        kernel_table_unload(&kernels, module->moduleId);
    pthread_mutex_unlock(&lock);
}

static struct {
    __typeof__(cuFuncGetAttribute) *of_function;
    __typeof__(cuKernelGetAttribute) *of_kernel;
    __typeof__(cuCtxGetDevice) *get_device;
} driver;

static void open_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    *(void **)&driver.of_function = dlsym(library, "cuFuncGetAttribute");
    *(void **)&driver.of_kernel = dlsym(library, "cuKernelGetAttribute");
    *(void **)&driver.get_device = dlsym(library, "cuCtxGetDevice");
}

/* The handle may be a CUfunction or a CUkernel. Gives -1 if the driver accepts it as neither. */
static int attribute_of(void *handle, CUfunction_attribute attribute)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_driver);
    CUdevice device = 0;
    int value = -1;
    if (driver.of_function(&value, attribute, handle) != CUDA_SUCCESS &&
        driver.get_device(&device) == CUDA_SUCCESS)
        driver.of_kernel(&value, attribute, handle, device);
    return value;
}

/* A kernel may be loaded within its first launch, and unloaded right after it. */
static void note_launch(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    if (call->callbackSite != CUPTI_API_EXIT || !call->symbolName ||
        *(const CUresult *)call->functionReturnValue != CUDA_SUCCESS)
        return;
    /* The function is the first parameter, or the second after a configuration. */
    void *handle =
        ((void *const *)call->functionParams)[id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx ||
                                              id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz];
    pthread_mutex_lock(&lock);
    struct known_kernel *first_launch = kernel_table_launch(&kernels, call->symbolName, handle);
    pthread_mutex_unlock(&lock);
    if (!first_launch)
        return;
    const int local_bytes = attribute_of(handle, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
    first_launch->local_bytes = local_bytes > 0 ? (uint64_t)local_bytes : 0;
    first_launch->carve_out =
        attribute_of(handle, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
}

static void CUPTIAPI note(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                          const void *data)
{
    (void)unused;
    if (domain == CUPTI_CB_DOMAIN_RESOURCE)
        note_module(id, ((const CUpti_ResourceData *)data)->resourceDescriptor);
    else if (domain == CUPTI_CB_DOMAIN_DRIVER_API)
        note_launch(id, data);
}

const char *code_watch(void)
{
    CUpti_SubscriberHandle subscriber = NULL;
    const char *failure = cupti_refusal(cupti.cuptiSubscribe(&subscriber, note, NULL));
    if (failure)
        return failure;
    /* Modules may have come and gone since an earlier subscription. */
    kernel_table_clear(&kernels);
    cupti.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE,
                              CUPTI_CBID_RESOURCE_MODULE_LOADED);
    cupti.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE,
                              CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING);
    for (size_t i = 0; i < COUNT_OF(launch_ids); i++)
        cupti.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, launch_ids[i]);
    return NULL;
}

void code_begin_trace(void)
{
    pthread_mutex_lock(&lock);
    kernel_table_begin_trace(&kernels);
    pthread_mutex_unlock(&lock);
}

void code_describe(struct activity *kernel, struct launch_facts *launch)
{
    pthread_mutex_lock(&lock);
    const struct known_kernel *known = kernel_table_find(&kernels, kernel->work.name);
    if (known) {
        kernel->code = known->code.hash;
        kernel->work.instructions = known->code.instructions;
        kernel->work.local_bytes = known->local_bytes;
        /* A record may lack the carve-out, as in a program that also launches from the device. */
        if (known->launched && launch->carve_out < 0)
            launch->carve_out = known->carve_out;
    }
    pthread_mutex_unlock(&lock);
}
