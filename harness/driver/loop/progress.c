#include "harness/driver/loop/progress.h"

#include "harness/protocol/clock.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define TERMINAL_SECONDS 0.05
#define LOG_SECONDS 30.0

bool progress_is_due(struct progress *progress)
{
    double now = monotonic_seconds();
    if (progress->quiet || now < progress->due)
        return false;
    bool on_terminal = isatty(STDERR_FILENO);
    bool is_first = progress->due == 0;
    progress->due = now + (on_terminal ? TERMINAL_SECONDS : LOG_SECONDS);
    return on_terminal || !is_first;
}

void progress_show(struct progress *progress, double seconds_left, const char *format, ...)
{
    char line[256] = "";
    int used = 0;
    if (isfinite(seconds_left))
        used = seconds_left < 100
                   ? snprintf(line, sizeof line, "%.0f s left, ", ceil(seconds_left))
                   : snprintf(line, sizeof line, "%.0f min left, ", seconds_left / 60);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    va_end(arguments);
    for (char *character = line; *character; character++)
        if (!isprint((unsigned char)*character))
            *character = '?';
    struct winsize window;
    progress->on_screen = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0;
    /* A line that wraps could not be rewritten. */
    if (progress->on_screen)
        fprintf(stderr, "\r\033[K%.*s", window.ws_col ? window.ws_col - 1 : 79, line);
    else
        fprintf(stderr, "warpmark: %s\n", line);
}

void progress_clear(struct progress *progress)
{
    if (progress->on_screen)
        fputs("\r\033[K", stderr);
    progress->on_screen = false;
}
