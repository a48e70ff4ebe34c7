/* One seeded call of a kernel: a type, a size, settings, and arrays at random offsets. */
#ifndef TESTS_NATIVE_TRIAL_H
#define TESTS_NATIVE_TRIAL_H

#include "algorithms/kernels/kernels.h"

#define assert_cuda(call) assert_int_equal(call, cudaSuccess)

enum { TRIAL_ARRAYS = 2 };

struct trial {
    unsigned number;
    uint64_t random;
    wm_type type;
    uint64_t count;
    size_t bytes; /* of one array */
    wmk_settings settings;
    wmk_context context;
    int64_t *result; /* two words: on the host if context.wait, else on the device */

    /* Both start as random values. `upload` puts one on the device. */
    unsigned char *host[TRIAL_ARRAYS];
    unsigned char *allocation[TRIAL_ARRAYS];
    size_t offset[TRIAL_ARRAYS];
};

/* Runs $WARPMARK_TRIALS trials, or a default number. They share one workspace. */
void run_trials(int most_packs, void (*test)(struct trial *));

uint64_t random_below(struct trial *, uint64_t limit);

/* As often at either end as anywhere between. The count must not be 0. */
uint64_t random_index(struct trial *);

/* Often an extreme, a zero of either sign or a NaN. */
wm_value random_value(struct trial *);

wm_value get_element(const struct trial *, int array, uint64_t index);
void set_element(struct trial *, int array, uint64_t index, wm_value);

/* The array ends where its allocation does, so that a sanitizer sees any overrun. */
void *upload(struct trial *, int array);

void expect_result(const struct trial *, int word, uint64_t expected);

/* The array on the device, and the bytes before it, must be as on the host. NaNs match NaNs. */
void expect_array(const struct trial *, int array);

#endif
