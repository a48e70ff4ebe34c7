/* Narrows an open history to one commit's past, which is its first-parent ancestors. Call
 * history_locate once, even with no revision, and then history_follow. */
#ifndef COMPARE_HISTORY_FOLLOW_H
#define COMPARE_HISTORY_FOLLOW_H

#include "compare/history/series.h"

/* Asks git about the stored commits. Gives the name that the store has, or would have, for the
 * revision; NULL where neither git nor the store knows it. */
const char *history_locate(struct history *history, git_reader *read_git, const char *revision);

/* Keeps the runs of `tip` and its past, oldest first. `label` is what the user calls it. Without a
 * tip, it follows the branch that is checked out, or main away from the repository. Commits that
 * have names of the user's own are on no branch, and so they are on every line. */
void history_follow(struct history *history, const char *tip, const char *label);

#endif
