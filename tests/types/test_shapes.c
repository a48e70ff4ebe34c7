#include "harness/protocol/value.h"

#include "harness/protocol/elements.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { COUNT = 20000 };

static wm_i128 storage[COUNT];

static void fill(struct pattern pattern)
{
    pattern.count = COUNT;
    pattern.key = 7;
    for (uint64_t i = 0; i < COUNT; i++)
        fill_element(storage, &pattern, i);
}

static void sorted_inputs_ascend_in_every_type(void **state)
{
    (void)state;
    for (wm_type type = WM_I8; type <= WM_F8_E5M2; type++) {
        fill((struct pattern){.type = type, .shape = WM_SORTED});
        for (uint64_t i = 1; i < COUNT; i++)
            assert_true(wm_load(type, storage, i - 1) <= wm_load(type, storage, i));
        assert_true(wm_load(type, storage, 0) < wm_load(type, storage, COUNT - 1));
    }
}

static void few_unique_inputs_have_their_variety(void **state)
{
    (void)state;
    for (wm_type type = WM_I8; type <= WM_F8_E5M2; type++) {
        double seen[6] = {0};
        size_t count = 0;
        fill((struct pattern){.type = type, .shape = WM_FEW_UNIQUE, .variety = 5});
        for (uint64_t i = 0; i < COUNT && count < COUNT_OF(seen); i++) {
            size_t place = 0;
            seen[count] = wm_load(type, storage, i);
            while (place < count && seen[place] != seen[count])
                place++;
            count += place == count;
        }
        assert_in_range(count, wm_size_of(type) > 1 ? 5 : 2, 5);
    }
}

static void normal_inputs_have_their_mean_and_deviation(void **state)
{
    const wm_type types[] = {WM_F16, WM_F64, WM_U16, WM_I128};
    wm_buffer buffer = {0};
    (void)state;
    wm_normal(&buffer, 1000, 100);
    for (size_t k = 0; k < COUNT_OF(types); k++) {
        size_t below = 0;
        size_t near = 0;
        fill((struct pattern){
            .type = types[k], .shape = buffer.shape, .low = buffer.low, .high = buffer.high});
        for (uint64_t i = 0; i < COUNT; i++) {
            below += wm_load(types[k], storage, i) < 1000;
            near += fabs(wm_load(types[k], storage, i) - 1000) < 100;
        }
        assert_in_range(100 * below / COUNT, 48, 51);
        assert_in_range(100 * near / COUNT, 66, 69);
    }
}

static void low_entropy_inputs_have_one_bit_in_eight(void **state)
{
    size_t bits = 0;
    (void)state;
    fill((struct pattern){.type = WM_U32, .shape = WM_LOW_ENTROPY});
    for (uint64_t i = 0; i < COUNT; i++)
        bits += (size_t)__builtin_popcount((unsigned)wm_load(WM_U32, storage, i));
    assert_in_range(100 * bits / COUNT, 390, 410);
}

static void ranges_and_ulps(void **state)
{
    (void)state;
    fill((struct pattern){.type = WM_U64, .low = 0x1p63, .high = 0x1.8p63});
    for (uint64_t i = 0; i < COUNT; i++)
        assert_true(wm_load(WM_U64, storage, i) >= 0x1p63 &&
                    wm_load(WM_U64, storage, i) <= 0x1.8p63);
    assert_true(unit_in_last_place(WM_BF16, 1.5) == 0x1p-7);
    assert_true(unit_in_last_place(WM_F16, 0) == 0x1p-24);
    assert_true(wm_highest(WM_F8_E4M3).real == 448 && wm_highest(WM_U8).integer == 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorted_inputs_ascend_in_every_type),
        cmocka_unit_test(few_unique_inputs_have_their_variety),
        cmocka_unit_test(normal_inputs_have_their_mean_and_deviation),
        cmocka_unit_test(low_entropy_inputs_have_one_bit_in_eight),
        cmocka_unit_test(ranges_and_ulps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
