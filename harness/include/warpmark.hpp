// Optional C++ conveniences: the type axis as a template argument, and exceptions as error rows.
//
//     template <class T> void run(wm_row *row) { ... wm::in<T>(row, 0) ... }
//     WM_BENCHMARK(.problem = &problem, .run = WM_TYPED(run));
#ifndef WARPMARK_HPP
#define WARPMARK_HPP

#include "warpmark.h"

#include <exception>
#include <type_traits>

namespace wm
{

template <class T> const T *in(const wm_row *row, int index)
{
    return static_cast<const T *>(row->in[index]);
}

template <class T> T *out(const wm_row *row, int index)
{
    return static_cast<T *>(row->out[index]);
}

// No exception may cross into the harness, which is C.
template <class Body> void guarded(wm_row *row, Body body) noexcept
{
    try {
        body();
    } catch (const std::exception &exception) {
        wm_fail(row, exception.what());
    } catch (...) {
        wm_fail(row, "an exception that is no std::exception");
    }
}

// Calls `body` with a value of the row's type. It is instantiated for `Types` alone.
template <class... Types, class Body> void with_type(wm_row *row, Body body) noexcept
{
    guarded(row, [&] {
        WM_WITH_TYPE(row->type, T,
                     if constexpr (sizeof...(Types) == 0 || (std::is_same_v<T, Types> || ...))
                         body(T{});
                     else wm_skip(row, "not built for this type"))
    });
}

} // namespace wm

// Hooks made from a plain function, from a template for all seven types, and from a template
// for the types listed.
#define WM_GUARDED(function) [](wm_row *row) { wm::guarded(row, [row] { function(row); }); }
#define WM_TYPED(function) WM_TYPED_FOR(function, )
#define WM_TYPED_FOR(function, ...)                                                                \
    [](wm_row *row) {                                                                              \
        wm::with_type<__VA_ARGS__>(row, [row](auto value) { function<decltype(value)>(row); });    \
    }

#endif
