/* Ascending orders, for qsort. */
#ifndef RESULTS_SUPPORT_ORDER_H
#define RESULTS_SUPPORT_ORDER_H

static inline int order_floats(const void *left, const void *right)
{
    float one = *(const float *)left;
    float other = *(const float *)right;
    return (one > other) - (one < other);
}

static inline int order_doubles(const void *left, const void *right)
{
    double one = *(const double *)left;
    double other = *(const double *)right;
    return (one > other) - (one < other);
}

#endif
