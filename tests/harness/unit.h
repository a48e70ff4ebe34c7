#ifndef TESTS_HARNESS_UNIT_H
#define TESTS_HARNESS_UNIT_H

#include "harness/protocol/elements.h"
#include "results/support/arena.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* cmocka's own comparison goes through float. */
#define assert_near(actual, wanted, tolerance)                                                     \
    do {                                                                                           \
        double found_ = (actual);                                                                  \
        if (!(fabs(found_ - (wanted)) <= (tolerance)))                                             \
            fail_msg("%s is %.9g, not %.9g", #actual, found_, (double)(wanted));                   \
    } while (0)

struct random {
    uint64_t key, drawn;
};

static inline uint64_t random_below(struct random *random, uint64_t limit)
{
    return random_bits(random->key, random->drawn++) % limit;
}

/* In (0, 1). */
static inline double random_unit(struct random *random)
{
    return ((double)random_below(random, UINT64_C(1) << 52) + 0.5) * 0x1p-52;
}

static inline double random_normal(struct random *random)
{
    double radius = sqrt(-2 * log(random_unit(random)));
    return radius * cos(2 * M_PI * random_unit(random));
}

#endif
