/* A problem for implementations that go wrong on purpose, in the way that the axis Fault names.
 * in[0]: I32 values from 0 to 3. out[0]: a copy. out[1]: the index of the first least value. */
#ifndef TESTS_HARNESS_MODULES_PROBLEM_H
#define TESTS_HARNESS_MODULES_PROBLEM_H

#include <warpmark.h>

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const wm_problem faulty_problem;

static inline bool has_fault(const wm_row *row, const char *fault)
{
    return strcmp(wm_string(row, "Fault"), fault) == 0;
}

#ifdef __cplusplus
}
#endif

#endif
