#ifndef COMPARE_HISTORY_ORDER_H
#define COMPARE_HISTORY_ORDER_H

#include "compare/history/graph.h"

/* Numbers the commits of all branches from 0: ancestors before their descendants, and otherwise by
 * date, or else as they were added. */
void order_commits(struct store *store, const struct graph *graph);

#endif
