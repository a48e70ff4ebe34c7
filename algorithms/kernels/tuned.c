#include "algorithms/kernels/tuned.h"

const wm_tuned wmk_equal_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.equal.basic.base.inc"
    {0}};

const wm_tuned wmk_equal_epsilon_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.equal_epsilon.basic.base.inc"
    {0}};

const wm_tuned wmk_find_if_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.find_if.basic.base.inc"
    {0}};

const wm_tuned wmk_min_element_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.min_element.basic.base.inc"
    {0}};

const wm_tuned wmk_max_element_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.max_element.basic.base.inc"
    {0}};

const wm_tuned wmk_minmax_element_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.minmax_element.basic.base.inc"
    {0}};

const wm_tuned wmk_adjacent_difference_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.adjacent_difference.basic.base.inc"
    {0}};

const wm_tuned wmk_copy_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.copy.basic.base.inc"
    {0}};

const wm_tuned wmk_copy_if_tuned[] = {
#include "algorithms/kernels/tuned/native.bench.copy.if.base.inc"
    {0}};

wmk_settings wmk_tuned_settings(const wm_tuned *table, int sm, wm_type type, uint64_t count)
{
    const wm_tuned *line = wm_find_tuned(table, sm, type, count);
    if (!line)
        return (wmk_settings){.block_size = 256, .packs_per_thread = 4};
    return (wmk_settings){.block_size = (int)line->values[0],
                          .packs_per_thread = (int)line->values[1],
                          .load_policy = (int)line->values[2],
                          .blocks_per_sm = (int)line->values[3]};
}
