#ifndef ALGORITHMS_COMMON_VALUE_H
#define ALGORITHMS_COMMON_VALUE_H

#include "warpmark.h"

/* A wm_value as T, the C type of `type`. */
#define VALUE_AS(T, type, value) (wm_is_float(type) ? (T)(value).real : (T)(value).integer)

#endif
