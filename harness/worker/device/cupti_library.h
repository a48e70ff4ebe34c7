/* CUPTI is opened at run time, so that the backend works without it. */
#ifndef HARNESS_WORKER_DEVICE_CUPTI_LIBRARY_H
#define HARNESS_WORKER_DEVICE_CUPTI_LIBRARY_H

#include <cupti.h>

#define CUPTI_FUNCTIONS(EACH)                                                                      \
    EACH(cuptiGetVersion);                                                                         \
    EACH(cuptiSubscribe);                                                                          \
    EACH(cuptiFinalize);                                                                           \
    EACH(cuptiEnableCallback);                                                                     \
    EACH(cuptiGetCallbackName);                                                                    \
    EACH(cuptiGetResultString);                                                                    \
    EACH(cuptiActivityRegisterCallbacks);                                                          \
    EACH(cuptiActivityEnable);                                                                     \
    EACH(cuptiActivityDisable);                                                                    \
    EACH(cuptiActivityFlushAll);                                                                   \
    EACH(cuptiActivityGetNextRecord);                                                              \
    EACH(cuptiActivityGetNumDroppedRecords)
#define CUPTI_DECLARE(name) __typeof__(name) *name

extern struct cupti_functions {
    CUPTI_FUNCTIONS(CUPTI_DECLARE);
} cupti;

/* Each gives NULL, or why there can be no trace. */
const char *cupti_open(void);
const char *cupti_refusal(CUptiResult status);

#endif
