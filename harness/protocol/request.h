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

enum { REF, CMP };

/* A policy makes a request for a visit, the loop completes it, and a worker carries it out. */
struct request {
    /* The policy's part. */
    size_t row;
    int side;
    unsigned process; /* a side's worker is replaced whenever this changes */
    bool alone;       /* the other side's worker must have ended */
    bool in_turns;    /* its samples alternate with those of the other side's request beside it */
    bool thorough;    /* also try the probes and the other checks that are made only once */
    bool extra_times; /* also take CPU and batch times */
    /* Take device times. Where tracing lengthens the call, the visit ends after that, and says that
     * its other times are `disturbed`. */
    bool traced;
    /* A short call gets this many samples. A longer one gets as many as take `seconds`, within
     * `least_samples` and this. With no samples given, the stopping criterion decides. */
    unsigned samples, least_samples;
    double seconds;

    /* The loop's part. */
    enum request_kind kind;
    int device; /* or NO_DEVICE */
    const char *gpu_uuid;
    size_t benchmark;           /* its place in the program */
    struct named_texts axes;    /* in the order of the description, less those that are left open */
    struct named_texts options; /* for sampling_set; a later one overrides */
    bool synchronizes;          /* as an earlier visit found */
    bool padded;                /* a delay follows the call within the timing */
    double planted;             /* what that delay gains, as a share of the call */
};

wire_coder request_code;

#endif
