/* Numbers as tables show them. An unknown number (NAN) gives "". */
#ifndef RESULTS_TEXT_UNITS_H
#define RESULTS_TEXT_UNITS_H

#include "results/support/arena.h"

/* "33.265 us", in ns, us, ms or s. */
const char *format_duration(struct arena *arena, double seconds);

/* cmp - ref in the units of NVBench's tables, or in ns where either time is under 1 us. */
const char *format_duration_change(struct arena *arena, double ref, double cmp);

/* "22.00%" from 0.22; "inf" where it is infinite. */
const char *format_percent(struct arena *arena, double ratio);

/* "+22.00%" */
const char *format_signed_percent(struct arena *arena, double ratio);

/* "1.678G" with the unit "", "1.678 GB/s" with the unit "B/s". */
const char *format_rate(struct arena *arena, double per_second, const char *unit);

/* "512 B", "32.500 MiB" */
const char *format_bytes(struct arena *arena, double bytes);

/* Whole numbers in full, others to six digits. */
const char *format_number(struct arena *arena, double number);

/* The shortest text that reads back as the same double. */
const char *format_exact(struct arena *arena, double number);

#endif
