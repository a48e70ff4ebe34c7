/* Keeps names and messages from files as mere text wherever they are shown. Each function gives
 * valid UTF-8 on one line, and may return its argument. */
#ifndef RESULTS_TEXT_ESCAPE_H
#define RESULTS_TEXT_ESCAPE_H

#include "results/support/arena.h"

/* Control characters, direction overrides and invalid bytes become \xNN. */
const char *escape_terminal(struct arena *arena, const char *text);

/* For table cells, headings and list items; safe on a terminal too. */
const char *escape_markdown(struct arena *arena, const char *text);

/* For XML and HTML, in content and in quoted attributes. */
const char *escape_xml(struct arena *arena, const char *text);

/* One cell, quoted where needed. What a spreadsheet would run gets an apostrophe in front. */
const char *escape_csv(struct arena *arena, const char *text);

/* What stands between the quotes of a JSON string. Invalid bytes become U+FFFD. */
const char *escape_json(struct arena *arena, const char *text);

/* One word of a shell command. */
const char *escape_shell(struct arena *arena, const char *text);

/* True where escape_csv adds its apostrophe. */
bool csv_needs_apostrophe(const char *text);

#endif
