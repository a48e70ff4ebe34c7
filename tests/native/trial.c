#include "tests/native/trial.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <cuda_runtime_api.h>

#ifdef SIMULATED_GPU
enum { DEFAULT_TRIALS = 70, MOST_BYTES_LOG2 = 16, MOST_WARPS_LOG2 = 2 };
#else
enum { DEFAULT_TRIALS = 210, MOST_BYTES_LOG2 = 22, MOST_WARPS_LOG2 = 5 };
#endif

enum { TYPES = WM_F64 + 1, POISON = 0x7f };

/* SplitMix64. */
static uint64_t random_bits(struct trial *trial)
{
    uint64_t bits = trial->random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

uint64_t random_below(struct trial *trial, uint64_t limit)
{
    return random_bits(trial) % limit;
}

uint64_t random_index(struct trial *trial)
{
    uint64_t near_end = random_below(trial, 1 + random_below(trial, 20)) % trial->count;
    uint64_t choices[] = {near_end, trial->count - 1 - near_end, random_below(trial, trial->count)};
    return choices[random_below(trial, 3)];
}

static wm_value special_value(struct trial *trial)
{
    wm_value high = wm_highest(trial->type);
    wm_value low = wm_lowest(trial->type);
    wm_value values[] = {high,
                         low,
                         {high.integer - 1, INFINITY},
                         {low.integer + 1, -INFINITY},
                         {0, 0.0},
                         {0, -0.0},
                         {-1, NAN},
                         {-2, -NAN},
                         {1, trial->type == WM_F32 ? FLT_TRUE_MIN : DBL_TRUE_MIN}};
    return values[random_below(trial, sizeof values / sizeof *values)];
}

static wm_value ordinary_value(struct trial *trial)
{
    wm_u128 bits = (wm_u128)random_bits(trial) << 64;
    bits |= random_bits(trial);
    return (wm_value){(wm_i128)bits >> (128 - 8 * wm_size_of(trial->type)),
                      trial->type == WM_F32 ? (float)(int64_t)bits : (double)(int64_t)bits};
}

wm_value random_value(struct trial *trial)
{
    return random_below(trial, 2) ? special_value(trial) : ordinary_value(trial);
}

static wm_value read_element(wm_type type, const void *array, uint64_t index)
{
    wm_value value = {0};
    WM_WITH_TYPE(type, T, {
        if (wm_is_float(type))
            value.real = (double)((const T *)array)[index];
        else
            value.integer = (wm_i128)((const T *)array)[index];
    })
    return value;
}

wm_value get_element(const struct trial *trial, int array, uint64_t index)
{
    return read_element(trial->type, trial->host[array], index);
}

void set_element(struct trial *trial, int array, uint64_t index, wm_value value)
{
    WM_WITH_TYPE(trial->type, T,
                 ((T *)trial->host[array])[index] =
                     wm_is_float(trial->type) ? (T)value.real : (T)value.integer)
}

/* Ordinary values, or a few values over and over; then some more, anywhere. */
static void fill(struct trial *trial, int array)
{
    wm_value palette[] = {random_value(trial), random_value(trial), random_value(trial)};
    uint64_t colours = random_below(trial, 5);
    for (uint64_t i = 0; i < trial->count; i++)
        set_element(trial, array, i,
                    colours < 3 ? palette[random_below(trial, colours + 1)]
                                : ordinary_value(trial));
    for (uint64_t extra = random_below(trial, 6); extra > 0 && trial->count > 0; extra--) {
        wm_value value = random_value(trial);
        set_element(trial, array, random_index(trial), value);
    }
}

static uint64_t random_count(struct trial *trial)
{
    uint64_t round = trial->number / TYPES;
    if (round < 2)
        return round;
    /* Filling and checking take the time, so the types with the most elements stay smaller. */
    uint64_t least_shrink = MOST_BYTES_LOG2 > 20 && wm_size_of(trial->type) < 4 ? 2 : 0;
    uint64_t shrink =
        least_shrink +
        random_below(trial, 1 + random_below(trial, MOST_BYTES_LOG2 - 4 - least_shrink));
    uint64_t limit = (UINT64_C(1) << (MOST_BYTES_LOG2 - shrink)) / wm_size_of(trial->type);
    return random_below(trial, 5) ? 1 + random_below(trial, limit) : limit;
}

static void choose_settings(struct trial *trial, int most_packs)
{
    uint64_t most_warps = UINT64_C(1) << random_below(trial, MOST_WARPS_LOG2 + 1);
    trial->settings.block_size = 32 * (int)(most_warps - random_below(trial, (most_warps + 1) / 2));
    trial->settings.packs_per_thread = most_packs >> random_below(trial, __builtin_ffs(most_packs));
    trial->settings.load_policy = (int)random_below(trial, WMK_LOAD_AHEAD + 1);
    trial->settings.blocks_per_sm = (int)random_below(trial, 3);
    trial->context.settings = random_below(trial, 8) ? &trial->settings : NULL;
    trial->context.wait = random_below(trial, 2);
}

static void add_array(struct trial *trial, int array)
{
    size_t size = wm_size_of(trial->type);
    trial->offset[array] = random_below(trial, 3) ? random_below(trial, 48 / size) * size : 0;
    trial->host[array] = malloc(trial->bytes + 1);
    assert_non_null(trial->host[array]);
    fill(trial, array);
}

void *upload(struct trial *trial, int array)
{
    size_t offset = trial->offset[array];
    size_t bytes = offset + trial->bytes;
    assert_cuda(cudaMalloc((void **)&trial->allocation[array], bytes ? bytes : 1));
    assert_cuda(cudaMemset(trial->allocation[array], POISON, offset));
    unsigned char *start = trial->allocation[array] + offset;
    assert_cuda(cudaMemcpy(start, trial->host[array], trial->bytes, cudaMemcpyDefault));
    return start;
}

static void describe(const struct trial *trial)
{
    const wmk_settings *settings = &trial->settings;
    print_error("trial %u: type %d, %llu elements, offsets %zu and %zu, %s %d x %d\n",
                trial->number, trial->type, (unsigned long long)trial->count, trial->offset[0],
                trial->offset[1], trial->context.settings ? "settings" : "tuned, not",
                settings->block_size, settings->packs_per_thread);
}

void expect_result(const struct trial *trial, int word, uint64_t expected)
{
    uint64_t actual = 0;
    if (trial->context.wait)
        actual = (uint64_t)trial->result[word];
    else
        assert_cuda(cudaMemcpy(&actual, trial->result + word, sizeof actual, cudaMemcpyDefault));
    if (actual != expected)
        describe(trial);
    assert_int_equal(actual, expected);
}

static uint64_t first_difference(const struct trial *trial, int array, const unsigned char *actual)
{
    size_t size = wm_size_of(trial->type);
    uint64_t i = 0;
    while (i < trial->count &&
           (memcmp(actual + i * size, trial->host[array] + i * size, size) == 0 ||
            (isnan(read_element(trial->type, actual, i).real) &&
             isnan(get_element(trial, array, i).real))))
        i++;
    return i;
}

void expect_array(const struct trial *trial, int array)
{
    size_t offset = trial->offset[array];
    unsigned char *all = malloc(offset + trial->bytes + 1);
    assert_non_null(all);
    assert_cuda(
        cudaMemcpy(all, trial->allocation[array], offset + trial->bytes, cudaMemcpyDefault));
    size_t untouched = 0;
    while (untouched < offset && all[untouched] == POISON)
        untouched++;
    uint64_t right = first_difference(trial, array, all + offset);
    free(all);
    if (untouched < offset || right < trial->count)
        describe(trial);
    assert_int_equal(untouched, offset);
    assert_int_equal(right, trial->count);
}

struct shared {
    wmk_context context;
    int64_t *results[2]; /* on the device, and on the host */
};

static void run_trial(const struct shared *shared, unsigned number, int most_packs,
                      void (*test)(struct trial *))
{
    static const int64_t unset[] = {-1, -1};
    struct trial trial = {.number = number,
                          .random = number,
                          .type = (wm_type)(number % TYPES),
                          .context = shared->context};
    trial.count = random_count(&trial);
    trial.bytes = trial.count * wm_size_of(trial.type);
    trial.context.workspace_bytes = wmk_workspace_bytes(trial.type, trial.count);
    choose_settings(&trial, most_packs);
    trial.result = shared->results[trial.context.wait];
    assert_cuda(cudaMemcpy(trial.result, unset, sizeof unset, cudaMemcpyDefault));
    for (int array = 0; array < TRIAL_ARRAYS; array++)
        add_array(&trial, array);
    test(&trial);
    for (int array = 0; array < TRIAL_ARRAYS; array++) {
        free(trial.host[array]);
        assert_cuda(cudaFree(trial.allocation[array]));
    }
}

void run_trials(int most_packs, void (*test)(struct trial *))
{
    const char *wanted = getenv("WARPMARK_TRIALS");
    unsigned long trials = wanted ? strtoul(wanted, NULL, 10) : DEFAULT_TRIALS;
    assert_true(trials > 0);

    struct shared shared = {0};
    size_t bytes = wmk_workspace_bytes(WM_I8, UINT64_C(1) << MOST_BYTES_LOG2);
    assert_cuda(cudaMalloc(&shared.context.workspace, bytes));
    assert_cuda(cudaMemset(shared.context.workspace, 0, bytes));
    assert_cuda(cudaMalloc((void **)&shared.results[0], 2 * sizeof(int64_t)));
    assert_cuda(cudaMallocHost((void **)&shared.results[1], 2 * sizeof(int64_t)));
    for (unsigned number = 0; number < trials; number++)
        run_trial(&shared, number, most_packs, test);
    assert_cuda(cudaFree(shared.context.workspace));
    assert_cuda(cudaFree(shared.results[0]));
    assert_cuda(cudaFreeHost(shared.results[1]));
}
