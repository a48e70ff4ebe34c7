/* Made-up results, and an assertion that two results are the same. */
#ifndef TESTS_RESULTS_EXAMPLES_H
#define TESTS_RESULTS_EXAMPLES_H

#include "results/result.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

/* A test whose state is an arena. */
#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_arena, tear_down_arena)
int set_up_arena(void **state);
int tear_down_arena(void **state);

/* Uses every field of the model: an `ab` result on a GPU and the CPU, with each kind of row. */
struct result *example_result(struct arena *arena);

/* The same, without what format version 1 could not hold. */
struct result *version_1_result(struct arena *arena);

uint64_t random_below(uint64_t *seed, uint64_t limit);

/* Awkward names and full-precision numbers. `printable` keeps out control characters. */
struct result *random_result(struct arena *arena, uint64_t seed, bool printable);

void assert_same_number(double one, double other);
size_t measurement_count(const struct result_row *row);
double figure_value(const struct result_row *row, const char *name);

void assert_same_text(const char *one, const char *other);
void assert_same_result(const struct result *one, const struct result *other);

/* What the writer prints, in the arena. */
char *written(struct arena *arena, const struct result *result,
              void (*write)(const struct result *, FILE *));

/* A file of tests/results/fixtures. */
struct result *fixture(struct arena *arena, const char *name);

/* These fail the test unless the text is read, or is refused with these words. */
struct result *parsed(struct arena *arena, const char *text);
void assert_refused(const char *text, const char *words);

#endif
