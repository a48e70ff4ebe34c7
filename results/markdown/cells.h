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

/* A copy of a whole text with plain spaces, without colour codes, and without the time that a CI
 * log puts before each line. */
const char *without_paste_marks(struct arena *arena, const char *text);
/* Of a heading, or of a <summary> that names what it folds; otherwise NULL. */
const char *heading_text(struct arena *arena, const char *line);

/* No cells where the line has neither a pipe nor a tab. */
struct cells split_cells(struct arena *arena, const char *line);

/* The dashes under a table's titles. */
bool is_rule(const char *line);

bool parse_time_cell(const char *cell, struct printed *time);

/* "8.000 ms [-120, +40] us", or "30.000 [-4.000, +1.500] us": the centre. */
bool parse_interval_cell(const char *cell, struct printed *time);
/* "[26.000 / 30.000 / 31.500] us", or "30.1[05 / 20 / 41] us" with shared digits: the centre. */
bool parse_bounds_cell(const char *cell, struct printed *time);
/* A number with no unit, which may be in percent. */
bool parse_seconds_cell(const char *cell, struct printed *time);
bool parse_bare_percent_cell(const char *cell, struct printed *ratio);
/* "1.25%" or "inf". */
bool parse_percent_cell(const char *cell, struct printed *ratio);

#endif
