#include "harness/worker/device/cupti_library.h"

#include "results/support/arena.h"
#include "warpmark.h"

#include <dlfcn.h>
#include <stdio.h>

#define CUPTI_LIBRARY "libcupti.so." WM_STRING_(CUPTI_MAJOR)
#define LOAD(name) found &= (*(void **)&cupti.name = dlsym(library, #name)) != NULL

struct cupti_functions cupti;

/* The bare name comes first, since a copy that the program has loaded must be the one in use. */
const char *cupti_open(void)
{
    static const char *const folders[] = {"", CUPTI_FOLDERS};
    void *library = NULL;
    for (size_t i = 0; i < COUNT_OF(folders) && !library; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s%s" CUPTI_LIBRARY, folders[i], i ? "/" : "");
        library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    }
    bool found = library;
    if (library) {
        CUPTI_FUNCTIONS(LOAD);
    }
    return found ? NULL : CUPTI_LIBRARY " was not found; see LD_LIBRARY_PATH";
}

const char *cupti_refusal(CUptiResult status)
{
    static char text[128];
    const char *name = "an unknown error";
    if (status == CUPTI_SUCCESS)
        return NULL;
    if (status == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        return "CUPTI is in use by a profiler or debugger";
    cupti.cuptiGetResultString(status, &name);
    snprintf(text, sizeof text, "CUPTI refused: %s", name);
    return text;
}
