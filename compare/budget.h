/* How much slower a row may be: --fail-above. */
#ifndef COMPARE_BUDGET_H
#define COMPARE_BUDGET_H

#include "compare/comparison.h"
#include "results/statistics/decision.h"

/* Takes PERCENT or METRIC:PERCENT, followed by any of @BENCHMARK and @AXIS=VALUES. */
bool budget_parse(struct arena *arena, const char *text, struct budget *budget,
                  struct error *error);

/* The budget that applies, or NULL. An --accept wins over a --fail-above, then the one with the
 * most conditions wins, and then the last one given. */
const struct budget *budget_for(const struct compare_options *options,
                                const struct compared_table *table, const struct result_row *row);

/* An `accept missing` that covers the row, or NULL. */
const struct budget *removal_for(const struct compare_options *options,
                                 const struct compared_table *table, const struct result_row *row);

/* "the budget of 5%", with the line of a policy that set it and any reason. */
const char *budget_label(struct arena *arena, const struct budget *budget);

/* False without a budget or a diff. */
bool is_over_budget(const struct budget *budget, double diff);

/* A budget that covers no row is probably misspelled, and would let its rows pass. */
bool check_budgets(struct arena *arena, struct comparison *comparison, struct error *error);

/* Likewise after -b and -a: budgets that cover none of the chosen rows would let them all pass. */
bool check_budgets_cover_selection(const struct comparison *comparison, struct error *error);

#endif
