#ifndef RESULTS_STATISTICS_STUDENT_H
#define RESULTS_STATISTICS_STUDENT_H

#include <stddef.h>

/* The value that |T| exceeds with this chance. `degrees` of freedom are at least 1. */
double student_critical(double chance, size_t degrees);

#endif
