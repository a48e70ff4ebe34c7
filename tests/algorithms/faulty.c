/* A host benchmark of the problem PROBLEM that answers with the problem's own reference, after
 * the mistake that its Fault axis names. Most mistakes are made by misreading the inputs. */
#include "warpmark.h"

#include <string.h>

extern const wm_problem PROBLEM;

struct array {
    unsigned char *bytes;
    size_t width;
    uint64_t count;
};

static unsigned char *element(struct array array, uint64_t index)
{
    return array.bytes + index * array.width;
}

static void clear_bits(struct array array, size_t byte, unsigned char bits)
{
    for (uint64_t i = 0; i < array.count; i++)
        element(array, i)[byte] &= (unsigned char)~bits;
}

static void reverse(struct array array)
{
    unsigned char held[sizeof(wm_i128)];
    for (uint64_t i = 0, j = array.count - 1; i < j; i++, j--) {
        memcpy(held, element(array, i), array.width);
        memcpy(element(array, i), element(array, j), array.width);
        memcpy(element(array, j), held, array.width);
    }
}

static void misread(struct array array, const char *fault)
{
    if (strcmp(fault, "drops_last") == 0)
        memset(element(array, array.count - 1), 0, array.width);
    else if (strcmp(fault, "drops_first") == 0)
        memset(element(array, 0), 0, array.width);
    else if (strcmp(fault, "loses_low_bit") == 0)
        clear_bits(array, 0, 0x01);
    else if (strcmp(fault, "loses_high_bit") == 0)
        clear_bits(array, array.width - 1, 0x80);
    else if (strcmp(fault, "takes_last_tie") == 0)
        reverse(array);
}

/* Turns indices into a reversed array back into indices into the real one. */
static void mirror_indices(const wm_row *row, int count)
{
    int64_t *indices = row->out[0];
    for (int i = 0; i < count; i++)
        if ((uint64_t)indices[i] < row->elements)
            indices[i] = (int64_t)row->elements - 1 - indices[i];
}

static void run(wm_row *row)
{
    const char *fault = wm_string(row, "Fault");
    const void *const *real_inputs = row->in;
    const void *inputs[INPUTS] = {0};
    for (int i = 0; i < INPUTS; i++) {
        struct array array = {NULL, wm_size_of(row->type), row->elements};
        array.bytes = wm_borrow(row, array.count * array.width + 1);
        if (!array.bytes)
            return;
        if (array.count > 0) {
            memcpy(array.bytes, row->in[i], array.count * array.width);
            misread(array, fault);
        }
        inputs[i] = array.bytes;
    }
    row->in = inputs;
    PROBLEM.reference(row);
    row->in = real_inputs;
    if (strcmp(fault, "takes_last_tie") == 0)
        mirror_indices(row, INDICES);
    for (int i = 0; i < INPUTS; i++)
        wm_give_back(row, (void *)inputs[i]);
}

static const wm_axis axes[] = {WM_AXIS("Fault", WM_AXIS_STRING, "none"), WM_AXES_END};

WM_BENCHMARK(.problem = &PROBLEM, .run = run, .flags = WM_ON_HOST, .axes = axes);
