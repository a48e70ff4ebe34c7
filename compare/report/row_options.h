/* The -a options that select some rows of a benchmark and no others. */
#ifndef COMPARE_REPORT_ROW_OPTIONS_H
#define COMPARE_REPORT_ROW_OPTIONS_H

#include "compare/report/groups.h"

struct option_sets {
    const char **items; /* each like "-a T=I8 -a 'Elements[pow2]=[16,20]'", quoted for a shell */
    size_t count;
};

/* The group's members are compared rows. Each set stands for all combinations of its values. */
struct option_sets options_for_rows(struct arena *arena, const struct group *rows);

#endif
