/* What each column of a result sheet holds. */
#ifndef RESULTS_CSV_ROLES_H
#define RESULTS_CSV_ROLES_H

#include "results/csv/sheet.h"
#include "results/text/name_set.h"

enum column_role { ROLE_IGNORED, ROLE_UNDECIDED, ROLE_AXIS, ROLE_NUMBER, ROLE_FIGURE };

struct sheet_column {
    enum column_role role;
    const char *title;
    const struct csv_column *number; /* for ROLE_NUMBER */
    bool in_percent;                 /* as NVBench wrote ratios at first */
    size_t pow2_column;              /* an axis's second column, which holds 2^N */
    const struct metric *metric;     /* for ROLE_FIGURE */
};

/* A column that is not there is NAME_ABSENT. */
struct sheet_roles {
    const struct csv_column *known;
    struct sheet_column *columns;
    size_t benchmark, device, device_name, skipped, state, reason, check, warnings;
};

bool sheet_find_roles(struct reading *reading, const struct sheet *sheet,
                      struct sheet_roles *roles);

#endif
