/* The end of a summary: the full tables, as far as there is room. */
#ifndef COMPARE_REPORT_FOLDED_H
#define COMPARE_REPORT_FOLDED_H

#include "compare/report/ranking.h"

#include <stdio.h>

/* Collects what is written to `stream`. Starts with capture_begin. */
struct capture {
    FILE *stream;
    char *text;
    size_t length;
};

void capture_begin(struct capture *capture);

/* Copies the text to the stream if `*room` allows, and takes it off that. */
bool capture_end(struct capture *capture, size_t *room, FILE *stream);

/* What is written beyond `room`: the tags around the tables, and what is said to be left out. */
enum { FOLDED_FRAME_BYTES = 512 };

void write_folded_tables(const struct comparison *comparison, const struct ranking *ranking,
                         size_t room, FILE *stream);

#endif
