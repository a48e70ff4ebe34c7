/* The overview of a lineup: how near each implementation comes to the memory's limits. */
#ifndef COMPARE_REPORT_HTML_STANDINGS_H
#define COMPARE_REPORT_HTML_STANDINGS_H

#include "compare/report/html/page.h"
#include "compare/report/lineup/lineup.h"

/* Nothing where no row has a share of peak. */
void write_standings(const struct page *page, const struct lineup *lineup);

#endif
