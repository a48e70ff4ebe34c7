/* How input elements are made and output elements judged. The CPU and the GPU compile this same
 * code, so that they agree to the bit. */
#ifndef HARNESS_PROTOCOL_ELEMENTS_H
#define HARNESS_PROTOCOL_ELEMENTS_H

#include "warpmark.h"

#include <math.h>

/* The contents of an input: see wm_buffer for the range. */
struct pattern {
    wm_type type;
    uint64_t count;
    uint64_t key;
    double low, high;
    wm_shape shape;
    uint32_t variety;
};

struct match_rule {
    wm_type type;
    uint64_t count;
    double absolute_tolerance, relative_tolerance, ulp_tolerance;
};

#define GOLDEN_RATIO_BITS UINT64_C(0x9e3779b97f4a7c15)

/* A bijection in which each input bit reaches every output bit; SplitMix64's constants. */
WM_EVERYWHERE uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Item `index` of the random sequence `key`. */
WM_EVERYWHERE uint64_t random_bits(uint64_t key, uint64_t index)
{
    return scramble(key + (index + 1) * GOLDEN_RATIO_BITS);
}

WM_EVERYWHERE bool has_range(const struct pattern *pattern)
{
    return pattern->low != 0 || pattern->high != 0;
}

WM_EVERYWHERE bool is_opaque(wm_type type)
{
    return type >= WM_OPAQUE_FIRST_;
}

/* The sum of twelve uniform numbers. Unlike a logarithm, it is the same on both processors. */
WM_EVERYWHERE uint64_t normal_bits(uint64_t key, uint64_t index)
{
    uint64_t sum = 0;
    for (uint64_t word = 0; word < 4; word++) {
        const uint64_t bits = random_bits(key, 4 * index + word);
        sum += (bits & 0x1fffff) + (bits >> 21 & 0x1fffff) + (bits >> 43);
    }
    return sum * (UINT64_MAX / (12 << 21));
}

/* An element's place in its range, from 0 to UINT64_MAX. */
WM_EVERYWHERE uint64_t pattern_bits(const struct pattern *pattern, uint64_t index)
{
    uint64_t bits = random_bits(pattern->key, index);
    if (pattern->shape == WM_NORMAL)
        return normal_bits(pattern->key, index);
    if (pattern->shape == WM_SORTED) {
        const uint64_t stride = UINT64_MAX / pattern->count;
        return index * stride + (uint64_t)((wm_u128)bits * stride >> 64);
    }
    if (pattern->shape == WM_FEW_UNIQUE)
        return random_bits(~pattern->key,
                           (bits >> 32) * (pattern->variety ? pattern->variety : 16) >> 32);
    for (uint32_t i = 1;
         pattern->shape == WM_LOW_ENTROPY && i < (pattern->variety ? pattern->variety : 3); i++)
        bits &= random_bits(scramble(pattern->key + i), index);
    return bits;
}

WM_EVERYWHERE double pattern_real(const struct pattern *pattern, uint64_t index)
{
    /* No more bits than a float holds, so that rounding never reaches the open end. */
    const uint64_t bits = pattern_bits(pattern, index);
    const double unit =
        pattern->type == WM_F64 ? (double)(bits >> 11) * 0x1p-53 : (double)(bits >> 40) * 0x1p-24;
    const double reach = pattern->shape == WM_NORMAL ? 6 : 1;
    /* An explicit fma rounds alike on both processors. */
    return has_range(pattern) ? fma(unit, pattern->high - pattern->low, pattern->low)
                              : fma(unit, 2 * reach, -reach);
}

WM_EVERYWHERE wm_i128 pattern_integer(const struct pattern *pattern, uint64_t index, size_t size)
{
    const uint64_t bits = pattern_bits(pattern, index);
    const bool is_signed = !wm_is_unsigned(pattern->type);
    const uint64_t greatest = UINT64_MAX >> ((size < 8 ? 64 - 8 * size : 0) + is_signed);
    if (!has_range(pattern) && pattern->shape == WM_LOW_ENTROPY)
        return bits & greatest;
    if (!has_range(pattern) && size == sizeof(wm_i128)) {
        const uint64_t upper = pattern->shape == WM_UNIFORM ? bits : bits + greatest + 1;
        return (wm_i128)((wm_u128)upper << 64 | scramble(bits) | 2) & ~(wm_i128)1;
    }
    uint64_t low = is_signed ? -greatest : 1;
    uint64_t high = greatest - 1;
    if (has_range(pattern)) {
        low = is_signed ? (uint64_t)(int64_t)pattern->low : (uint64_t)pattern->low;
        high = is_signed ? (uint64_t)(int64_t)pattern->high : (uint64_t)pattern->high;
    }
    const uint64_t value = low + (uint64_t)((wm_u128)bits * (high - low + 1) >> 64);
    return is_signed ? (wm_i128)(int64_t)value : (wm_i128)value;
}

WM_EVERYWHERE void fill_element(void *data, const struct pattern *pattern, uint64_t index)
{
    const size_t size = wm_size_of(pattern->type);
    if (wm_is_float(pattern->type))
        wm_store(pattern->type, data, index, pattern_real(pattern, index));
    else if (is_opaque(pattern->type))
        for (uint64_t i = 0, key = pattern_bits(pattern, index); i < size; i++)
            ((uint8_t *)data)[index * size + i] = (uint8_t)random_bits(key, i);
    else
        WM_WITH_INTEGER(pattern->type, T,
                        ((T *)data)[index] = (T)pattern_integer(pattern, index, sizeof(T)))
}

static inline struct match_rule match_rule_of(const wm_buffer *buffer)
{
    struct match_rule rule = {buffer->type, buffer->count, buffer->absolute_tolerance,
                              buffer->relative_tolerance, buffer->ulp_tolerance};
    return rule;
}

WM_EVERYWHERE bool has_tolerance(const struct match_rule *rule)
{
    return rule->absolute_tolerance != 0 || rule->relative_tolerance != 0 ||
           rule->ulp_tolerance != 0;
}

/* Equal integers are just those within an absolute tolerance below 1. */
WM_EVERYWHERE bool tolerance_applies(const struct match_rule *rule)
{
    const double scaled = rule->ulp_tolerance + rule->relative_tolerance;
    if (rule->ulp_tolerance < 0 || rule->absolute_tolerance < 0 || rule->relative_tolerance < 0)
        return false;
    if (wm_is_float(rule->type))
        return scaled + rule->absolute_tolerance <= DBL_MAX;
    return !has_tolerance(rule) ||
           (!is_opaque(rule->type) && scaled == 0 && rule->absolute_tolerance < 1);
}

WM_EVERYWHERE double unit_in_last_place(wm_type type, double value)
{
    const wm_float_format_ format = wm_format_of_(type);
    return ldexp(1.0, ilogb(fmax(fabs(value), ldexp(1.0, 1 - format.bias))) - format.fraction_bits);
}

WM_EVERYWHERE bool reals_match(double actual, double expected, const struct match_rule *rule)
{
    if (actual != actual || expected != expected)
        return actual != actual && expected != expected;
    if (!has_tolerance(rule))
        return actual == expected && copysign(1.0, actual) == copysign(1.0, expected);
    if (fabs(expected) > DBL_MAX)
        return actual == expected;
    const double ulps = rule->ulp_tolerance != 0
                            ? rule->ulp_tolerance * unit_in_last_place(rule->type, expected)
                            : 0;
    return fabs(actual - expected) <=
           rule->absolute_tolerance + rule->relative_tolerance * fabs(expected) + ulps;
}

WM_EVERYWHERE bool elements_match(const void *actual, const void *expected,
                                  const struct match_rule *rule, uint64_t index)
{
    WM_WITH_INTEGER(rule->type, T,
                    return ((const T *)actual)[index] == ((const T *)expected)[index])
    if (wm_is_float(rule->type))
        return reals_match(wm_load(rule->type, actual, index), wm_load(rule->type, expected, index),
                           rule);
    const size_t size = wm_size_of(rule->type);
    for (size_t i = index * size; i < (index + 1) * size; i++)
        if (((const uint8_t *)actual)[i] != ((const uint8_t *)expected)[i])
            return false;
    return true;
}

/* Of floats that match: NAN where both are NaN or infinite. */
WM_EVERYWHERE double element_error(const void *actual, const void *expected, wm_type type,
                                   uint64_t index)
{
    return fabs(wm_load(type, actual, index) - wm_load(type, expected, index));
}

/* One term of a checksum. The position counts, so that moved words change the sum. */
WM_EVERYWHERE uint64_t checksum_term(uint64_t word, uint64_t index)
{
    return scramble(word + index * GOLDEN_RATIO_BITS);
}

#endif
