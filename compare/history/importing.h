/* What the readers of other trackers' histories share. Each begins a run, and adds values to it. */
#ifndef COMPARE_HISTORY_IMPORTING_H
#define COMPARE_HISTORY_IMPORTING_H

#include "compare/history/import.h"
#include "results/reading.h"

struct import {
    struct reading reading;
    struct new_runs *runs;
    struct result *result; /* of the last run */
};

struct imported_value {
    const char *suite, *name, *unit; /* only the name is needed */
    double value;                    /* not finite where it is missing */
    bool higher_is_better;           /* whatever the unit says */
};

/* Copies the run's texts. `written_date` is its date as the file spells it, or NULL. */
void import_run(struct import *import, struct new_run run, const char *written_date);
bool import_value(struct import *import, struct imported_value value);

/* 0 for a unit that is no time. "ns/op" and "ns/iter" are times of one call. */
double seconds_in(const char *unit);

bool holds_action_data(const char *text);
bool import_action_data(struct import *import);

bool holds_series(const char *text);
bool import_series(struct import *import);

#endif
