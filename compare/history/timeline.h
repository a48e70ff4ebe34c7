/* One series over time, as a chart that takes the page's whole width. */
#ifndef COMPARE_HISTORY_TIMELINE_H
#define COMPARE_HISTORY_TIMELINE_H

#include "compare/history/findings.h"
#include "compare/report/html/page.h"

/* `steps` are those of this series, oldest first. Each mark links to its finding. */
void timeline_write(const struct page *page, const struct history *history,
                    const struct stored_series *series, const struct found_step *steps,
                    size_t step_count);

#endif
