/* How input elements are made and output elements judged. The CPU and the GPU compile this same
 * code, so that they agree to the bit. */
#ifndef HARNESS_WORKER_DEVICE_ELEMENTS_H
#define HARNESS_WORKER_DEVICE_ELEMENTS_H

#include "warpmark.h"

#include <math.h>

#ifdef __CUDACC__
#define EVERYWHERE static inline __host__ __device__
#else
#define EVERYWHERE static inline
#endif

/* The contents of an input: see wm_buffer for the range. */
struct pattern {
    wm_type type;
    uint64_t count;
    uint64_t key;
    double low, high;
};

struct match_rule {
    wm_type type;
    uint64_t count;
    double absolute_tolerance, relative_tolerance;
};

#define GOLDEN_RATIO_BITS UINT64_C(0x9e3779b97f4a7c15)

/* A bijection in which each input bit reaches every output bit; SplitMix64's constants. */
EVERYWHERE uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Item `index` of the random sequence `key`. */
EVERYWHERE uint64_t random_bits(uint64_t key, uint64_t index)
{
    return scramble(key + (index + 1) * GOLDEN_RATIO_BITS);
}

EVERYWHERE bool has_range(const struct pattern *pattern)
{
    return pattern->low != 0 || pattern->high != 0;
}

EVERYWHERE double pattern_real(const struct pattern *pattern, uint64_t index)
{
    /* No more bits than the type holds, so that rounding never reaches the open end. */
    uint64_t bits = random_bits(pattern->key, index);
    double unit =
        pattern->type == WM_F32 ? (double)(bits >> 40) * 0x1p-24 : (double)(bits >> 11) * 0x1p-53;
    /* An explicit fma rounds alike on both processors. */
    return has_range(pattern) ? fma(unit, pattern->high - pattern->low, pattern->low)
                              : fma(unit, 2.0, -1.0);
}

EVERYWHERE wm_i128 pattern_integer(const struct pattern *pattern, uint64_t index, size_t size)
{
    uint64_t bits = random_bits(pattern->key, index);
    if (size == sizeof(wm_i128) && !has_range(pattern))
        return (wm_i128)((wm_u128)bits << 64 | scramble(bits) | 2) & ~(wm_i128)1;
    int64_t high = size >= 8 ? INT64_MAX - 1 : (INT64_C(1) << (8 * size - 1)) - 2;
    int64_t low = -high - 1;
    if (has_range(pattern)) {
        low = (int64_t)pattern->low;
        high = (int64_t)pattern->high;
    }
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    return (int64_t)((uint64_t)low + (uint64_t)(((wm_u128)bits * span) >> 64));
}

EVERYWHERE void fill_element(void *data, const struct pattern *pattern, uint64_t index)
{
    if (pattern->type == WM_F32)
        ((float *)data)[index] = (float)pattern_real(pattern, index);
    else if (pattern->type == WM_F64)
        ((double *)data)[index] = pattern_real(pattern, index);
    else
        WM_WITH_TYPE(pattern->type, T,
                     ((T *)data)[index] = (T)pattern_integer(pattern, index, sizeof(T)))
}

static inline struct match_rule match_rule_of(const wm_buffer *buffer)
{
    struct match_rule rule = {buffer->type, buffer->count, buffer->absolute_tolerance,
                              buffer->relative_tolerance};
    return rule;
}

EVERYWHERE bool has_tolerance(const struct match_rule *rule)
{
    return rule->absolute_tolerance != 0 || rule->relative_tolerance != 0;
}

EVERYWHERE bool reals_match(double actual, double expected, const struct match_rule *rule)
{
    if (actual != actual || expected != expected)
        return actual != actual && expected != expected;
    if (!has_tolerance(rule))
        return actual == expected && copysign(1.0, actual) == copysign(1.0, expected);
    if (fabs(expected) > DBL_MAX)
        return actual == expected;
    return fabs(actual - expected) <=
           rule->absolute_tolerance + rule->relative_tolerance * fabs(expected);
}

EVERYWHERE bool elements_match(const void *actual, const void *expected,
                               const struct match_rule *rule, uint64_t index)
{
    if (rule->type == WM_F32)
        return reals_match(((const float *)actual)[index], ((const float *)expected)[index], rule);
    if (rule->type == WM_F64)
        return reals_match(((const double *)actual)[index], ((const double *)expected)[index],
                           rule);
    WM_WITH_TYPE(rule->type, T, return ((const T *)actual)[index] == ((const T *)expected)[index])
    return false;
}

/* One term of a checksum. The position counts, so that moved words change the sum. */
EVERYWHERE uint64_t checksum_term(uint64_t word, uint64_t index)
{
    return scramble(word + index * GOLDEN_RATIO_BITS);
}

#endif
