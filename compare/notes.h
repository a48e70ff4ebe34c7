/* What a reader should know before trusting the tables. */
#ifndef COMPARE_NOTES_H
#define COMPARE_NOTES_H

#include "compare/comparison.h"

/* A note that is already there is not repeated. */
PRINTF_LIKE(3)
void add_note(struct arena *arena, struct comparison *comparison, const char *format, ...);

/* Notes what differs between the two runs. Another GPU model is an error unless it is allowed. */
bool compare_environments(struct arena *arena, struct comparison *comparison, struct error *error);

#endif
