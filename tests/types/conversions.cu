// wm_load and wm_store against CUDA's own conversions, which also run on the host.
#include <warpmark.hpp>

#include <cmath>
#include <cstdio>

template <class T> bool stores_alike(double value)
{
    const T theirs{value};
    T ours;
    wm_store(wm::type_of<T>, &ours, 0, value);
    return std::isnan(value) ? std::isnan(float{ours}) : !memcmp(&ours, &theirs, sizeof ours);
}

// Every pattern, and the values at and beside the tie with the next one.
template <class T> void test(const char *name)
{
    unsigned differences =
        !stores_alike<T>(1e300) + !stores_alike<T>(-1e-300) + !stores_alike<T>(INFINITY);
    for (unsigned bits = 0; bits < 1u << 8 * sizeof(T); bits++) {
        const unsigned below = bits ? bits - 1 : 0;
        T pair[2];
        memcpy(static_cast<void *>(pair), &bits, sizeof(T));
        memcpy(static_cast<void *>(pair + 1), &below, sizeof(T));
        const double theirs = float{pair[0]}, ours = wm_load(wm::type_of<T>, pair, 0);
        differences +=
            std::isnan(theirs) ? !std::isnan(ours) : memcmp(&theirs, &ours, sizeof ours) != 0;
        const double tie = theirs + (theirs - float{pair[1]}) / 2;
        for (double value : {theirs, tie, std::nextafter(tie, 0.0), std::nextafter(tie, 2 * tie)})
            differences += !stores_alike<T>(value);
    }
    printf("%s - %s: %u differences\n", differences ? "not ok" : "ok", name, differences);
}

int main()
{
    puts("1..4");
    test<__half>("F16");
    test<__nv_bfloat16>("BF16");
    test<__nv_fp8_e4m3>("F8_E4M3");
    test<__nv_fp8_e5m2>("F8_E5M2");
}
