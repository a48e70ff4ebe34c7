#ifndef HARNESS_WORKER_SYMBOLS_H
#define HARNESS_WORKER_SYMBOLS_H

#include <stdbool.h>

/* Whether a shared object that has been loaded exports a "unique" symbol: a static of an inline
 * function or template, of which the loader keeps one for the whole process. */
bool exports_unique_symbols(const char *path);

#endif
