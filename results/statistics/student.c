#include "results/statistics/student.h"

#include <math.h>

/* The chance that |T| exceeds sqrt(degrees) * tan(angle). Whole degrees make it a finite series. */
static double chance_beyond(double angle, size_t degrees)
{
    double cosine = cos(angle);
    double term = degrees % 2 ? cosine : 1;
    double sum = 0;
    for (size_t power = degrees % 2; power < degrees - 1; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return 1 - (degrees % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum);
}

double student_critical(double chance, size_t degrees)
{
    double low = 0;
    double high = M_PI_2;
    while (high - low > 1e-7 * (M_PI_2 - high) + 1e-15) {
        double middle = (low + high) / 2;
        *(chance_beyond(middle, degrees) > chance ? &low : &high) = middle;
    }
    return sqrt((double)degrees) * tan(high);
}
