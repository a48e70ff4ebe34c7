/* CUPTI's activity records as our activities. It needs no GPU. */
#ifndef HARNESS_WORKER_DEVICE_CUPTI_RECORDS_H
#define HARNESS_WORKER_DEVICE_CUPTI_RECORDS_H

#include "harness/worker/device/cupti_library.h"
#include "harness/worker/device/device.h"
#include "harness/worker/device/occupancy.h"

/* False for a record that says nothing about a call. A kernel's record also fills in `launch`. */
bool cupti_convert(const CUpti_Activity *record, struct activity *activity,
                   struct launch_facts *launch);

#endif
