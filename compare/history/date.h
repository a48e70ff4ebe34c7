/* Dates, which the store keeps in UTC as 2026-12-31T23:00:00Z, so that they sort as texts. */
#ifndef COMPARE_HISTORY_DATE_H
#define COMPARE_HISTORY_DATE_H

#include "results/support/arena.h"

/* What 01/02/2026 means. Without a known order, such a date is not read. */
enum date_order { DATE_ORDER_UNKNOWN, DAY_FIRST, MONTH_FIRST };

/* These give NULL for what is no date. A text may have a time, and is in UTC unless it has a zone.
 * A number counts seconds or milliseconds since 1970. */
const char *date_from_text(struct arena *arena, const char *text, enum date_order order);
const char *date_from_number(struct arena *arena, double number);

#endif
