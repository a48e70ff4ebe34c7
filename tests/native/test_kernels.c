/* The kernels against plain C, through their C interface: on a GPU, or on the simulator. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "tests/native/trial.h"

#include <cmocka.h>
#include <cuda_runtime_api.h>

enum { EXIT_SKIPPED = 77, PACK_BYTES = 16 };

static bool is_less(const struct trial *trial, wm_value a, wm_value b)
{
    return wm_is_float(trial->type) ? a.real < b.real : a.integer < b.integer;
}

static bool is_same(const struct trial *trial, wm_value a, wm_value b)
{
    return wm_is_float(trial->type) ? a.real == b.real : a.integer == b.integer;
}

/* Makes array 1 equal to array 0 as numbers, with zeros of the other sign. */
static void make_twins(struct trial *trial)
{
    bool keeps_specials = random_below(trial, 4) == 0;
    for (uint64_t i = 0; i < trial->count; i++) {
        wm_value value = get_element(trial, 0, i);
        if (!isfinite(value.real) && !keeps_specials)
            value.real = 0;
        set_element(trial, 0, i, value);
        value.real = value.real == 0 ? -value.real : value.real;
        set_element(trial, 1, i, value);
    }
}

static void try_equal(struct trial *trial)
{
    make_twins(trial);
    if (trial->bytes > 0 && random_below(trial, 3)) {
        size_t size = wm_size_of(trial->type);
        size_t byte = random_index(trial) * size;
        byte += random_below(trial, size);
        trial->host[1][byte] ^= 1U << random_below(trial, 8);
    }
    bool equal = true;
    for (uint64_t i = 0; i < trial->count; i++)
        equal &= is_same(trial, get_element(trial, 0, i), get_element(trial, 1, i));

    assert_cuda(wmk_equal(&trial->context, trial->type, upload(trial, 0), upload(trial, 1),
                          trial->count, trial->result));
    expect_result(trial, 0, equal);
}

static bool is_close(const struct trial *trial, wm_value a, wm_value b, double epsilon)
{
    return trial->type == WM_F32 ? fabsf((float)a.real - (float)b.real) <= (float)epsilon
                                 : fabs(a.real - b.real) <= epsilon;
}

static void try_equal_epsilon(struct trial *trial)
{
    const double epsilon = 0.25;
    const double gaps[] = {epsilon, -epsilon, epsilon * 1.001, -epsilon * 1.001, NAN};
    make_twins(trial);
    if (trial->count > 0) {
        uint64_t index = random_index(trial);
        set_element(trial, 0, index, wm_integer(1));
        set_element(trial, 1, index, (wm_value){.real = 1 + gaps[random_below(trial, 5)]});
    }
    bool close = true;
    for (uint64_t i = 0; i < trial->count; i++)
        close &= is_close(trial, get_element(trial, 0, i), get_element(trial, 1, i), epsilon);

    int status = wmk_equal_epsilon(&trial->context, trial->type, upload(trial, 0), upload(trial, 1),
                                   trial->count, epsilon, trial->result);
    assert_int_equal(status, wm_is_float(trial->type) ? cudaSuccess : cudaErrorInvalidValue);
    expect_result(trial, 0, status == cudaSuccess ? close : UINT64_MAX);
}

/* Two random bounds in either order, one element's value alone, or bounds beyond the type's. */
static wmk_range random_range(struct trial *trial)
{
    wmk_range range = {.outside = random_below(trial, 3) == 0};
    range.low = random_value(trial);
    range.high = random_value(trial);
    uint64_t kind = random_below(trial, 5);
    if (kind < 2 && trial->count > 0)
        range.low = range.high = get_element(trial, 0, random_index(trial));
    else if (kind == 2)
        range.low = (wm_value){wm_lowest(WM_I128).integer, -INFINITY};
    else if (kind == 3)
        range.high = (wm_value){wm_highest(WM_I128).integer, INFINITY};
    return range;
}

static bool is_in_range(const struct trial *trial, const wmk_range *range, uint64_t index)
{
    wm_value x = get_element(trial, 0, index);
    bool between = wm_is_float(trial->type)
                       ? range->low.real <= x.real && x.real <= range->high.real
                       : range->low.integer <= x.integer && x.integer <= range->high.integer;
    return between != range->outside;
}

static void try_find_if(struct trial *trial)
{
    wmk_range range = random_range(trial);
    uint64_t first = 0;
    while (first < trial->count && !is_in_range(trial, &range, first))
        first++;

    assert_cuda(wmk_find_if(&trial->context, trial->type, upload(trial, 0), trial->count, &range,
                            trial->result));
    expect_result(trial, 0, first);
}

/* Some GPUs have only 64 KiB of it. */
static void fit_in_shared_memory(struct trial *trial, size_t bytes_per_pack)
{
    wmk_settings *settings = &trial->settings;
    while (bytes_per_pack * settings->block_size * settings->packs_per_thread > 60 << 10)
        settings->packs_per_thread /= 2;
}

static void try_copy_if(struct trial *trial)
{
    fit_in_shared_memory(trial, PACK_BYTES);
    wmk_range range = random_range(trial);
    assert_cuda(wmk_copy_if(&trial->context, trial->type, upload(trial, 0), upload(trial, 1),
                            trial->count, &range, trial->result));

    uint64_t kept = 0;
    for (uint64_t i = 0; i < trial->count; i++)
        if (is_in_range(trial, &range, i))
            set_element(trial, 1, kept++, get_element(trial, 0, i));
    expect_result(trial, 0, kept);
    expect_array(trial, 1);
}

static void try_copy(struct trial *trial)
{
    assert_cuda(
        wmk_copy(&trial->context, trial->type, upload(trial, 0), upload(trial, 1), trial->count));

    memcpy(trial->host[1], trial->host[0], trial->bytes);
    expect_array(trial, 1);
}

static void try_adjacent_difference(struct trial *trial)
{
    fit_in_shared_memory(trial, wm_size_of(trial->type));
    assert_cuda(wmk_adjacent_difference(&trial->context, trial->type, upload(trial, 0),
                                        upload(trial, 1), trial->count));

    /* A difference of floats rounds the same way through a double. */
    for (uint64_t i = 0; i < trial->count; i++) {
        wm_value value = get_element(trial, 0, i);
        if (i > 0) {
            wm_value before = get_element(trial, 0, i - 1);
            value.integer = (wm_i128)((wm_u128)value.integer - (wm_u128)before.integer);
            value.real -= before.real;
        }
        set_element(trial, 1, i, value);
    }
    expect_array(trial, 1);
}

static uint64_t first_extremum(const struct trial *trial, bool greatest)
{
    uint64_t best = 0;
    for (uint64_t i = 1; i < trial->count; i++) {
        wm_value value = get_element(trial, 0, i);
        wm_value leader = get_element(trial, 0, best);
        if ((isnan(leader.real) && !isnan(value.real)) ||
            (greatest ? is_less(trial, leader, value) : is_less(trial, value, leader)))
            best = i;
    }
    return best;
}

static void try_extrema(struct trial *trial)
{
    uint64_t least = first_extremum(trial, false);
    uint64_t greatest = first_extremum(trial, true);
    const void *in = upload(trial, 0);
    assert_cuda(wmk_minmax_element(&trial->context, trial->type, in, trial->count, trial->result));
    expect_result(trial, 0, least);
    expect_result(trial, 1, greatest);

    /* Each overwrites the other's answer. */
    assert_cuda(wmk_max_element(&trial->context, trial->type, in, trial->count, trial->result));
    assert_cuda(wmk_min_element(&trial->context, trial->type, in, trial->count, trial->result + 1));
    expect_result(trial, 0, greatest);
    expect_result(trial, 1, least);
}

/* Zeros of both signs, alone or as one of the two extremes. */
static void try_extrema_of_zeros(struct trial *trial)
{
    const wm_value values[] = {{0, 0.0}, {0, -0.0}, wm_integer((int)random_below(trial, 3) - 1)};
    for (uint64_t i = 0; i < trial->count; i++)
        set_element(trial, 0, i, values[random_below(trial, 3)]);
    try_extrema(trial);
}

static void try_bad_calls(struct trial *trial)
{
    static const wmk_settings bad[] = {{0, 4, 0, 0},   {48, 4, 0, 0},  {2048, 4, 0, 0},
                                       {256, 3, 0, 0}, {256, 4, 3, 0}, {256, 4, 0, -1}};
    const void *in = upload(trial, 0);
    wmk_context context = trial->context;
    size_t choice = random_below(trial, sizeof bad / sizeof *bad + 2);
    if (choice == 0)
        context.workspace = NULL;
    else if (choice == 1)
        context.workspace_bytes = 8;
    else
        context.settings = &bad[choice - 2];
    assert_int_equal(wmk_min_element(&context, trial->type, in, trial->count, trial->result),
                     cudaErrorInvalidValue);
    expect_result(trial, 0, UINT64_MAX);
}

struct kernel {
    void (*try_once)(struct trial *);
    int most_packs;
};

static void test_kernel(void **state)
{
    const struct kernel *kernel = *state;
    run_trials(kernel->most_packs, kernel->try_once);
}

#define TRIALS(function, most_packs)                                                               \
    ((struct CMUnitTest){.name = #function,                                                        \
                         .test_func = test_kernel,                                                 \
                         .initial_state = &(struct kernel){function, most_packs}})

int main(void)
{
    int gpus = 0;
    if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus == 0) {
        puts("no GPU");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        TRIALS(try_equal, 4),   TRIALS(try_equal_epsilon, 4),    TRIALS(try_find_if, 4),
        TRIALS(try_extrema, 8), TRIALS(try_extrema_of_zeros, 8), TRIALS(try_adjacent_difference, 8),
        TRIALS(try_copy, 8),    TRIALS(try_copy_if, 8),          TRIALS(try_bad_calls, 8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
