/* What the driver asks of a worker. */
#ifndef HARNESS_PROTOCOL_REQUEST_H
#define HARNESS_PROTOCOL_REQUEST_H

#include "harness/protocol/wire.h"

enum request_kind {
    REQUEST_SURVEY,    /* gives a struct gpu_survey */
    REQUEST_OCCUPANTS, /* gives an int: the processes that compute on `gpu_uuid`, or -1 */
    REQUEST_DESCRIBE,  /* gives a struct description */
    REQUEST_OPEN,      /* loads the program and opens the device, and gives nothing */
    REQUEST_VISIT,     /* gives a struct visit */
};

/* Axes that every module has without declaring them, and one that the harness reads. */
#define OFFSET_AXIS "Offset"
#define SKEW_AXIS "Skew"
#define ELEMENTS_AXIS "Elements"

struct named_text {
    const char *name, *text;
};

struct named_texts {
    struct named_text *items;
    size_t count;
};

struct request {
    enum request_kind kind;
    int device; /* or NO_DEVICE */
    const char *gpu_uuid;

    size_t benchmark;           /* its place in the program */
    struct named_texts axes;    /* in the order of the description, less those that are left open */
    struct named_texts options; /* for sampling_set; a later one overrides */

    /* As in struct order. */
    bool thorough, traced;
    unsigned samples, least_samples, traced_samples;
    double seconds;

    bool synchronizes; /* as an earlier visit found */
    bool padded;       /* a delay follows the call within the timing */
    double planted;    /* what that delay gains, as a share of the call */
};

wire_coder request_code;

#endif
