// Optional C++ helpers on top of warpmark.h. They pass the row's type to a function template, and
// turn exceptions into error rows.
//
//     template <class T> void run(wm_row *row) { ... wm::in<T>(row, 0) ... }
//     WM_BENCHMARK(.problem = &problem, .run = WM_TYPED(run));
#ifndef WARPMARK_HPP
#define WARPMARK_HPP

#include "warpmark.h"

#include <exception>
#include <type_traits>

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#endif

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

// The wm_type of a C++ type. A type that is not listed below is opaque: only its size is known.
template <class T> constexpr wm_type type_of = WM_OPAQUE(sizeof(T));

#define WM_TYPE_OF_(T, tag) template <> inline constexpr wm_type type_of<T> = tag
WM_TYPE_OF_(int8_t, WM_I8);
WM_TYPE_OF_(int16_t, WM_I16);
WM_TYPE_OF_(int32_t, WM_I32);
WM_TYPE_OF_(int64_t, WM_I64);
WM_TYPE_OF_(wm_i128, WM_I128);
WM_TYPE_OF_(uint8_t, WM_U8);
WM_TYPE_OF_(uint16_t, WM_U16);
WM_TYPE_OF_(uint32_t, WM_U32);
WM_TYPE_OF_(uint64_t, WM_U64);
WM_TYPE_OF_(float, WM_F32);
WM_TYPE_OF_(double, WM_F64);
#ifdef __CUDACC__
WM_TYPE_OF_(__half, WM_F16);
WM_TYPE_OF_(__nv_bfloat16, WM_BF16);
WM_TYPE_OF_(__nv_fp8_e4m3, WM_F8_E4M3);
WM_TYPE_OF_(__nv_fp8_e5m2, WM_F8_E5M2);
#endif

template <class... Types> struct types {
};

template <class... Types, class Body>
void choose(wm_row *row, wm_type type, types<Types...>, Body body)
{
    if (!((type == type_of<Types> && (body(Types{}), true)) || ...))
        wm_skip(row, "not built for this type");
}

// Calls `body` with a value of the row's type. It is instantiated only for `Types`, or for I8 to
// F64 if there are none.
template <class... Types, class Body> void with_type(wm_row *row, Body body) noexcept
{
    using defaults = types<int8_t, int16_t, int32_t, int64_t, wm_i128, float, double>;
    guarded(row, [&] {
        choose(row, row->type,
               std::conditional_t<sizeof...(Types) == 0, defaults, types<Types...>>{}, body);
    });
}

// Calls `body` with one value for each type axis. Each axis has its own `types` list.
template <class List, class... Others, class Body>
void with_types(wm_row *row, Body body, size_t axis = 0)
{
    if (axis >= row->type_count)
        return wm_fail(row, "WM_TYPED_BY has more lists than there are type axes");
    choose(row, row->types[axis], List{}, [&](auto value) {
        if constexpr (sizeof...(Others) == 0)
            body(value);
        else
            with_types<Others...>(
                row, [&](auto... others) { body(value, others...); }, axis + 1);
    });
}

} // namespace wm

// Each of these makes a hook, which turns an exception into an error row.
//
//     WM_GUARDED(run)                    from a plain function
//     WM_TYPED(run)                      from a template, for the types I8 to F64
//     WM_TYPED_FOR(run, __half, float)   from a template, for the types listed
//     WM_TYPED_BY(run, wm::types<__half>, wm::types<float, double>)
//                                        from a template with a parameter for each type axis
#define WM_GUARDED(function) [](wm_row *row) { wm::guarded(row, [row] { function(row); }); }
#define WM_TYPED(function) WM_TYPED_FOR(function, )
#define WM_TYPED_FOR(function, ...)                                                                \
    [](wm_row *row) {                                                                              \
        wm::with_type<__VA_ARGS__>(row, [row](auto value) { function<decltype(value)>(row); });    \
    }
#define WM_TYPED_BY(function, ...)                                                                 \
    [](wm_row *row) {                                                                              \
        wm::guarded(row, [row] {                                                                   \
            wm::with_types<__VA_ARGS__>(                                                           \
                row, [row](auto... values) { function<decltype(values)...>(row); });               \
        });                                                                                        \
    }

#endif
