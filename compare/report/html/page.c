#include "compare/report/html/page.h"

#include "results/text/escape.h"

#include <stdarg.h>

/* The build makes these from page.css and page.js. */
extern const unsigned char page_style[], page_script[];

void emit(const struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(page->stream, format, arguments);
    va_end(arguments);
}

const char *escaped(const struct page *page, const char *text)
{
    return text ? escape_xml(page->arena, text) : "";
}

void page_begin(const struct page *page, const char *title)
{
    emit(page,
         "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
         "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n"
         "<link rel=\"icon\" href=\"data:,\">\n"
         "<title>warpmark: %s</title>\n<style>\n%s</style>\n</head>\n<body>\n",
         escaped(page, title), (const char *)page_style);
}

void page_end(const struct page *page)
{
    emit(page, "<footer>warpmark %s</footer>\n<script>\n%s</script>\n</body>\n</html>\n",
         WARPMARK_VERSION, (const char *)page_script);
}

void page_remark(const struct page *page, const char *text)
{
    if (text && *text)
        emit(page, "<p class=\"remark\">%s</p>\n", escaped(page, text));
}

void page_left_out(const struct page *page, size_t shown, size_t left_out, const char *things)
{
    if (left_out)
        page_remark(page, arena_format(page->arena,
                                       "%zu of the %zu %s are drawn. See the table for the rest.",
                                       shown, shown + left_out, things));
}

void page_rows_left_out(const struct page *page, size_t count)
{
    if (count)
        page_remark(page, arena_format(page->arena,
                                       "Left out to keep the page quick: %zu more rows.", count));
}

void tabs_begin(const struct page *page)
{
    emit(page, "<div class=\"tabs\">\n");
}

void pane_begin(const struct page *page, const char *label, bool chosen)
{
    emit(page, "<section data-pane=\"%s\"%s>\n", escaped(page, label),
         chosen ? " data-chosen" : "");
}

void pane_end(const struct page *page)
{
    emit(page, "</section>\n");
}

void tabs_end(const struct page *page)
{
    emit(page, "</div>\n");
}

void page_filter(const struct page *page, const struct status_count *statuses, size_t count)
{
    emit(page, "<nav id=\"filter\" aria-label=\"Filter rows\" hidden><span>Show only</span>\n");
    for (const struct status_count *status = statuses; count && status < statuses + count; status++)
        if (status->count)
            emit(page,
                 "<button aria-pressed=\"false\" value=\"%s\"><b class=\"status %s\">%s</b> "
                 "%zu</button>\n",
                 status->label, status->class_name, status->label, status->count);
    emit(page, "<input type=\"search\" placeholder=\"Benchmark name\" "
               "aria-label=\"Benchmark name\"><output></output></nav>\n");
}
