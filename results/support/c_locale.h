/* A module may set a locale with a decimal comma. Our numbers are read and written without it. */
#ifndef RESULTS_SUPPORT_C_LOCALE_H
#define RESULTS_SUPPORT_C_LOCALE_H

#include <locale.h>

/* For strtod_l and uselocale; not to be freed. */
static inline locale_t c_locale(void)
{
    /* The C library answers with its built-in object, so this neither allocates nor fails. */
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

#endif
