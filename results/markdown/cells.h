/* The parts of one line of Markdown. A line ends at its line break. */
#ifndef RESULTS_MARKDOWN_CELLS_H
#define RESULTS_MARKDOWN_CELLS_H

#include "results/support/arena.h"

struct cells {
    const char **texts; /* trimmed, without escapes or emphasis */
    size_t count;
    bool bordered; /* the line starts with a pipe */
};

struct printed {
    double value;    /* seconds or a ratio; NAN for an empty cell */
    double rounding; /* half a unit of the last digit */
};

/* NULL where the line is no heading. */
const char *heading_text(struct arena *arena, const char *line);

/* No cells where the line has no pipe. */
struct cells split_cells(struct arena *arena, const char *line);

/* The dashes under a table's titles. */
bool is_rule(const char *line);

bool parse_time_cell(const char *cell, struct printed *time);

/* "1.25%" or "inf". */
bool parse_percent_cell(const char *cell, struct printed *ratio);

#endif
