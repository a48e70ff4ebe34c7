/* What can be learned about the GPUs without creating a context. */
#ifndef HARNESS_WORKER_DEVICE_CUDA_SURVEY_H
#define HARNESS_WORKER_DEVICE_CUDA_SURVEY_H

#include "harness/worker/device/device.h"

/* Both give NULL, or the reason for failing. */
const char *cuda_survey(struct gpu_survey *survey);
const char *cuda_describe(int id, struct gpu_description *gpu);

/* The processes that compute on a GPU; -1 where the driver does not say. */
int cuda_count_occupants(const char *uuid);

#endif
