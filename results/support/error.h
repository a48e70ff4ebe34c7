#ifndef RESULTS_SUPPORT_ERROR_H
#define RESULTS_SUPPORT_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Why something failed, in words for the user. Functions that take one return false or NULL. */
struct error {
    char text[4096];
};

PRINTF_LIKE(2) void error_set(struct error *error, const char *format, ...);

/* Puts "CONTEXT: " before the text. */
PRINTF_LIKE(2) void error_add_context(struct error *error, const char *format, ...);

/* For `return FAIL(error, ...)`. Macros, so that static analysis sees the false. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_WITHIN(...) (error_add_context(__VA_ARGS__), false)

#endif
