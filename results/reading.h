/* What the readers of all formats share. */
#ifndef RESULTS_READING_H
#define RESULTS_READING_H

#include "results/read.h"

struct reading {
    struct arena *arena;   /* the result's */
    struct arena *scratch; /* freed after the file */
    struct error *error;
    const char *path;       /* NULL where no sample files are to be read */
    const char *text, *end; /* with a NUL at `end` and none before */
    size_t row_count;
    struct name_set texts;
    struct metric_set metrics;
};

/* An empty result with every number unknown. */
struct result *reading_new_result(struct reading *reading);

/* These give NULL past the limits in read.h. */
struct result_row *reading_add_row(struct reading *reading, struct result_benchmark *benchmark);
struct axis_value *reading_add_axis(struct reading *reading, struct result_row *row);

/* The device with this id, which is added if it is new. The pointer holds until the next call. */
struct result_device *reading_device(struct reading *reading, struct result *result, int id);

/* A copy in the result's arena, shared with every equal text. NULL gives NULL. */
const char *reading_text(struct reading *reading, const char *text);

/* For formats that give a row's statistics piece by piece. */
struct known_timings {
    struct timing of[KNOWN_METRICS];
};

struct known_timings no_known_timings(void);

/* Adds a measurement for each metric of which anything is known. */
void reading_add_known(struct reading *reading, struct result_row *row,
                       const struct known_timings *timings);

/* For formats without types: a number or 2^N if it looks like one, otherwise a string. */
struct axis_value axis_value_from_text(struct arena *arena, const char *name, const char *text);

/* The whole text as a decimal number, "inf" or "nan". */
bool parse_measurement(const char *text, double *number);

/* False for what cannot be a count. */
bool count_from_number(double number, uint64_t *count);

const char *after_byte_order_mark(const char *text);
/* Where the line after this one starts, whether lines end in LF, CRLF or CR. */
const char *next_line(const char *line);

/* Cuts white space off both ends, in place. */
char *trim_spaces(char *text);

#endif
