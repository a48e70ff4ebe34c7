#ifndef RESULTS_STATISTICS_TREND_H
#define RESULTS_STATISTICS_TREND_H

/* FAST is better and SLOW is worse, whichever way the metric runs. */
enum trend { TREND_UNDECIDED, TREND_SAME, TREND_FAST, TREND_SLOW };

#endif
