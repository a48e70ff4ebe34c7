#ifndef COMPARE_HISTORY_ORDER_H
#define COMPARE_HISTORY_ORDER_H

#include "compare/history/store.h"

/* Numbers the commits from 0: by git where it knew them, else by date, else as they were added. */
void order_commits(struct store *store);

#endif
