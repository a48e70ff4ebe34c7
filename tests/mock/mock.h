/* What a benchmark sees of the mock GPU: a row's stream points to one of these. */
#ifndef TESTS_MOCK_MOCK_H
#define TESTS_MOCK_MOCK_H

#include "results/result.h"

struct mock_stream {
    /* Each moves the mock's clock on by the item's seconds, but for a launch that is not joined. */
    void (*launch)(struct work_item item);
    void (*launch_unjoined)(struct work_item item);
};

#endif
