/* The interface for writing benchmarks. It is valid C11, C++17 and CUDA C++, and there is no
 * library to link.
 *
 * A problem (wm_problem) says what is computed: its axes, its buffers and the right answer. A
 * benchmark (WM_BENCHMARK) is one implementation of a problem. It is built as a module, a shared
 * object whose file name without ".so" is the benchmark's name. The harness allocates and fills the
 * buffers, checks the outputs and times the calls.
 *
 * For each row, which is one combination of axis values, the harness calls the hooks in this order:
 *
 *   1. describe     declares the inputs and outputs, which then get memory and random values.
 *   2. make_inputs  may reshape those values.
 *   3. prepare      sets up what the call needs, outside the timing.
 *   4. run          is called once for each probe (an extra input that is checked but not timed),
 *                   and then many times on the timed input. Its outputs are compared with what
 *                   `reference` wrote, or are judged by `check`.
 *   5. finish       undoes `prepare`.
 *
 * Only `describe` and `run` are required. One process may go through these steps several times for
 * the same row. */
#ifndef WARPMARK_H
#define WARPMARK_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#include <cuda_runtime_api.h>
#if __has_include(<cuda/version>)
#include <cuda/version>
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Goes up with any change to a struct or an enumerator below. warpmark loads only modules that were
 * compiled with its own version, and asks for the others to be rebuilt. */
#define WM_ABI_VERSION 2

/* ---- Element types ---- */

__extension__ typedef __int128 wm_i128;
__extension__ typedef unsigned __int128 wm_u128;

typedef enum wm_type {
    WM_I8,
    WM_I16,
    WM_I32,
    WM_I64,
    WM_I128,
    WM_F32,
    WM_F64,
    WM_U8,
    WM_U16,
    WM_U32,
    WM_U64,
    WM_F16,
    WM_BF16,
    WM_F8_E4M3,
    WM_F8_E5M2,
    WM_OPAQUE_FIRST_ = 0x100,
    WM_OPAQUE_LAST_ = 0x7fffffff
} wm_type;

/* The type of elements of any size, such as structs. Such inputs are random bytes, and such outputs
 * must match exactly. */
#define WM_OPAQUE(bytes) ((wm_type)(WM_OPAQUE_FIRST_ + (bytes)))

#ifdef __CUDACC__
#define WM_EVERYWHERE static inline __host__ __device__
#else
#define WM_EVERYWHERE static inline
#endif

#define WM_TYPE_CASE_(tag, c_type, T, ...)                                                         \
    case tag: {                                                                                    \
        typedef c_type T;                                                                          \
        __VA_ARGS__;                                                                               \
    } break;

#define WM_SIGNED_CASES_(T, ...)                                                                   \
    WM_TYPE_CASE_(WM_I8, int8_t, T, __VA_ARGS__)                                                   \
    WM_TYPE_CASE_(WM_I16, int16_t, T, __VA_ARGS__)                                                 \
    WM_TYPE_CASE_(WM_I32, int32_t, T, __VA_ARGS__)                                                 \
    WM_TYPE_CASE_(WM_I64, int64_t, T, __VA_ARGS__)                                                 \
    WM_TYPE_CASE_(WM_I128, wm_i128, T, __VA_ARGS__)

/* Runs the statements with T naming the C type of `type`, which is one of I8 to F64. */
#define WM_WITH_TYPE(type, T, ...)                                                                 \
    switch (type) {                                                                                \
        WM_SIGNED_CASES_(T, __VA_ARGS__)                                                           \
        WM_TYPE_CASE_(WM_F32, float, T, __VA_ARGS__)                                               \
        WM_TYPE_CASE_(WM_F64, double, T, __VA_ARGS__)                                              \
    default:                                                                                       \
        break;                                                                                     \
    }

/* The same for the signed and the unsigned integers. */
#define WM_WITH_INTEGER(type, T, ...)                                                              \
    switch (type) {                                                                                \
        WM_SIGNED_CASES_(T, __VA_ARGS__)                                                           \
        WM_TYPE_CASE_(WM_U8, uint8_t, T, __VA_ARGS__)                                              \
        WM_TYPE_CASE_(WM_U16, uint16_t, T, __VA_ARGS__)                                            \
        WM_TYPE_CASE_(WM_U32, uint32_t, T, __VA_ARGS__)                                            \
        WM_TYPE_CASE_(WM_U64, uint64_t, T, __VA_ARGS__)                                            \
    default:                                                                                       \
        break;                                                                                     \
    }

WM_EVERYWHERE size_t wm_size_of(wm_type type)
{
    WM_WITH_INTEGER(type, T, return sizeof(T))
    if (type >= WM_OPAQUE_FIRST_)
        return (size_t)(type - WM_OPAQUE_FIRST_);
    return type == WM_F64 ? 8 : type == WM_F32 ? 4 : type <= WM_BF16 ? 2 : 1;
}

WM_EVERYWHERE bool wm_is_float(wm_type type)
{
    return type == WM_F32 || type == WM_F64 || (type >= WM_F16 && type <= WM_F8_E5M2);
}

WM_EVERYWHERE bool wm_is_unsigned(wm_type type)
{
    return type >= WM_U8 && type <= WM_U64;
}

typedef struct wm_float_format_ {
    int fraction_bits, bias;
    unsigned highest; /* the bits of the greatest finite value, for types under 32 bits */
} wm_float_format_;

WM_EVERYWHERE wm_float_format_ wm_format_of_(wm_type type)
{
    const wm_float_format_ f64 = {52, 1023, 0}, f32 = {23, 127, 0}, f16 = {10, 15, 0x7bff},
                           bf16 = {7, 127, 0x7f7f}, e4m3 = {3, 7, 0x7e}, e5m2 = {2, 15, 0x7b};
    return type == WM_F64       ? f64
           : type == WM_F32     ? f32
           : type == WM_F16     ? f16
           : type == WM_BF16    ? bf16
           : type == WM_F8_E4M3 ? e4m3
                                : e5m2;
}

WM_EVERYWHERE double wm_double_of_bits_(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

WM_EVERYWHERE double wm_widen_(wm_type type, unsigned bits)
{
    const wm_float_format_ format = wm_format_of_(type);
    const unsigned sign = format.highest > 0xff ? 0x8000 : 0x80;
    const unsigned magnitude = bits & (sign - 1);
    const unsigned one = 1u << format.fraction_bits;
    const int exponent = (int)(magnitude / one);
    const int scale = 1023 + (exponent ? exponent : 1) - format.bias - format.fraction_bits;
    double value =
        (magnitude % one + (exponent ? one : 0)) * wm_double_of_bits_((uint64_t)scale << 52);
    if (magnitude > format.highest)
        value = wm_double_of_bits_((uint64_t)(magnitude % one ? 0x7ff8 : 0x7ff0) << 48);
    return bits & sign ? -value : value;
}

WM_EVERYWHERE unsigned wm_narrow_(wm_type type, double value)
{
    const wm_float_format_ format = wm_format_of_(type);
    const unsigned sign = format.highest > 0xff ? 0x8000 : 0x80;
    const uint64_t one = (uint64_t)1 << 52;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (bits << 1 > (uint64_t)0x7ff << 53)
        return sign - 1;
    const int exponent = (int)(bits >> 52 & 0x7ff) - 1023 + format.bias;
    const int shift = 52 - format.fraction_bits + (exponent < 1 ? 1 - exponent : 0);
    const uint64_t digits = bits % one + one;
    uint64_t code =
        shift > 54 ? 0
                   : (digits + ((uint64_t)1 << (shift - 1)) - 1 + (digits >> shift & 1)) >> shift;
    code += (uint64_t)(exponent < 1 ? 0 : exponent - 1) << format.fraction_bits;
    if (code > format.highest)
        code = format.highest + (sign > 0x80);
    return (unsigned)code | (bits >> 63 ? sign : 0);
}

/* Reads an element of any float or integer type. It works on the host and in a kernel. */
WM_EVERYWHERE double wm_load(wm_type type, const void *array, uint64_t index)
{
    WM_WITH_INTEGER(type, T, return (double)((const T *)array)[index])
    if (type <= WM_F64)
        return type == WM_F64 ? ((const double *)array)[index]
                              : (double)((const float *)array)[index];
    return wm_widen_(type, type <= WM_BF16 ? ((const uint16_t *)array)[index]
                                           : ((const uint8_t *)array)[index]);
}

/* Writes an element. Floats round as CUDA's types do: to nearest with ties to even, and FP8
 * saturates. */
WM_EVERYWHERE void wm_store(wm_type type, void *array, uint64_t index, double value)
{
    WM_WITH_INTEGER(type, T, ((T *)array)[index] = (T)value; return )
    if (type == WM_F64)
        ((double *)array)[index] = value;
    else if (type == WM_F32)
        ((float *)array)[index] = (float)value;
    else if (type <= WM_BF16)
        ((uint16_t *)array)[index] = (uint16_t)wm_narrow_(type, value);
    else
        ((uint8_t *)array)[index] = (uint8_t)wm_narrow_(type, value);
}

/* One element of any type: integer types use `integer`, float types `real`. */
typedef struct wm_value {
    wm_i128 integer;
    double real;
} wm_value;

/* A whole number, as a value that is valid for integer and float types alike. */
static inline wm_value wm_integer(wm_i128 number)
{
    wm_value value = {number, (double)number};
    return value;
}

/* The greatest finite value of a type. */
static inline wm_value wm_highest(wm_type type)
{
    wm_value value = {(wm_i128)(~(wm_u128)0 >> (129 - 8 * wm_size_of(type) - wm_is_unsigned(type))),
                      type == WM_F32 ? (double)FLT_MAX : DBL_MAX};
    if (type >= WM_F16)
        value.real = wm_widen_(type, wm_format_of_(type).highest);
    return value;
}

/* The least finite value of a type. */
static inline wm_value wm_lowest(wm_type type)
{
    wm_value highest = wm_highest(type);
    wm_value value = {wm_is_unsigned(type) ? 0 : -highest.integer - 1, -highest.real};
    return value;
}

/* ---- Axes ---- */

typedef enum wm_axis_kind {
    WM_AXIS_TYPE, /* I8 to I128, U8 to U64, F16, BF16, F32, F64, F8_E4M3, F8_E5M2 */
    WM_AXIS_INT,
    WM_AXIS_POW2, /* an integer axis whose values are written as exponents */
    WM_AXIS_FLOAT,
    WM_AXIS_STRING,
    WM_AXIS_TUNING /* integer candidates for `warpmark tune`; the first is the default */
} wm_axis_kind;

/* A list of axes ends with WM_AXES_END. There is a row for each combination of values, and the
 * first axis varies slowest. */
typedef struct wm_axis {
    const char *name;
    wm_axis_kind kind;
    const char *values;      /* as between the brackets of -a: "I8,F32" or "16:28:4" */
    const char *host_values; /* optional: the values for host benchmarks */
    const char *follows;     /* optional: an earlier axis that this one advances with */
} wm_axis;

/* clang-format off */
#define WM_TYPE_AXIS {"T{ct}", WM_AXIS_TYPE, "I8,I16,I32,I64,I128,F32,F64", NULL, NULL}
#define WM_ELEMENTS_AXIS {"Elements", WM_AXIS_POW2, "16:28:4", "16:24:4", NULL}
#define WM_AXIS(name, kind, values) {name, kind, values, NULL, NULL}
#define WM_AXIS_WITH(leader, name, kind, values) {name, kind, values, NULL, leader}
#define WM_AXES_END {NULL, WM_AXIS_INT, NULL, NULL, NULL}
/* clang-format on */

#define WM_MAX_TUNING_AXES 8
#define WM_HOST_SM (-1)

/* One line of a table written by `warpmark tune`. A table ends with a line whose `sm` is 0. */
typedef struct wm_tuned {
    int sm; /* 90 for sm_90; WM_HOST_SM for host benchmarks */
    wm_type type;
    uint64_t max_elements;
    int64_t values[WM_MAX_TUNING_AXES]; /* in the order of the tuning axes */
} wm_tuned;

/* The first line for this architecture and type that allows this many elements, or NULL. */
static inline const wm_tuned *wm_find_tuned(const wm_tuned *table, int sm, wm_type type,
                                            uint64_t elements)
{
    for (; table && table->sm; table++)
        if (table->sm == sm && table->type == type && elements <= table->max_elements)
            return table;
    return NULL;
}

/* ---- Rows ---- */

typedef enum wm_shape {
    WM_UNIFORM,
    WM_NORMAL,     /* centred in a range of 12 standard deviations; see wm_normal */
    WM_SORTED,     /* uniform, ascending */
    WM_FEW_UNIQUE, /* at most `variety` different values, by default 16 */
    WM_LOW_ENTROPY /* the AND of `variety` random words, by default 3, so most bits are 0 */
} wm_shape;

/* A buffer that `describe` asked for. Set the optional fields through the returned pointer. */
typedef struct wm_buffer {
    wm_type type;
    uint64_t count;

    /* Inputs are seeded random values. While low and high are both 0, integers take any value
     * but the type's two extremes, and floats lie in [-1, 1), before rounding to 16 or 8 bits.
     * Otherwise both kinds lie in [low, high]. */
    double low, high;
    uint32_t sequence; /* inputs with the same number hold equal values; by default all differ */

    /* An element of a float output is right if its error is at most absolute + relative *
     * |expected| + ulp_tolerance units in the last place. If all three are 0, its bits must match,
     * except that any NaN matches any other. A tolerance on an input or on integers makes an error
     * row. The exception is an absolute tolerance below 1 on an integer output, which means
     * equality. */
    double absolute_tolerance, relative_tolerance;
    int starts_as;  /* the input copied here before every call, outside the timing; else -1 */
    int counted_by; /* the WM_I64 result that says how many elements are written; else -1 */
    double ulp_tolerance;
    wm_shape shape; /* of an input */
    uint32_t variety;
} wm_buffer;

static inline void wm_normal(wm_buffer *input, double mean, double deviation)
{
    input->shape = WM_NORMAL;
    input->low = mean - 6 * deviation;
    input->high = mean + 6 * deviation;
}

typedef enum wm_role { WM_ROLE_INPUT, WM_ROLE_OUTPUT, WM_ROLE_RESULT } wm_role;

typedef struct wm_row wm_row;

/* The harness's own functions. Benchmarks call them through the wm_ functions below. */
typedef struct wm_services {
    int64_t (*int_axis)(const wm_row *, const char *name);
    double (*float_axis)(const wm_row *, const char *name);
    const char *(*string_axis)(const wm_row *, const char *name);
    wm_buffer *(*add_buffer)(wm_row *, wm_role, wm_type, uint64_t count);
    wm_value (*element)(const wm_row *, int input, uint64_t index);
    void (*plant)(wm_row *, int input, uint64_t index, wm_value);
    void (*expect)(wm_row *, int output, uint64_t index, wm_value);
    void (*reserve_scratch)(wm_row *, size_t bytes);
    void *(*borrow)(wm_row *, size_t bytes);
    void (*give_back)(wm_row *, void *memory);
    void (*skip)(wm_row *, const char *reason);
    void (*fail)(wm_row *, const char *reason);
    void (*figure)(wm_row *, const char *name, double value);
    wm_type (*type_axis)(const wm_row *, const char *name);
    void (*saw_error)(wm_row *, double error);
} wm_services;

#define WM_ALL_BYTES UINT64_MAX

/* One combination of axis values, handed to every hook. */
struct wm_row {
    const wm_services *services;
    wm_type type;      /* the first type axis; WM_I32 without one */
    uint64_t elements; /* the axis Elements; 0 without one, unless `describe` sets it */
    uint64_t seed;
    unsigned probe; /* 0 for the timed input; 1 to `probes` for inputs that are only checked */

    /* The bytes that a call reads and writes, for the bandwidth. By default every buffer counts
     * once; `describe` may set another number. */
    uint64_t bytes_moved;

    const void *const *in; /* the inputs, in the order declared */
    void *const *out;      /* the outputs and results, in the order declared */
    struct CUstream_st *stream;
    void *scratch;
    size_t scratch_bytes;
    void *user; /* for the benchmark's own data, kept from `prepare` to `finish` */

    uint64_t operations;  /* floating-point operations in a call; `describe` may set it */
    const wm_type *types; /* the values of the type axes, in their order */
    size_t type_count;
    unsigned long long *wrong; /* for `device_check`: a counter in device memory that starts at 0 */
};

/* These four give the row's value of an axis. A "{ct}" suffix may be left off the name. An unknown
 * name makes an error row. */
static inline int64_t wm_int(const wm_row *row, const char *axis)
{
    return row->services->int_axis(row, axis);
}

static inline double wm_float(const wm_row *row, const char *axis)
{
    return row->services->float_axis(row, axis);
}

static inline const char *wm_string(const wm_row *row, const char *axis)
{
    return row->services->string_axis(row, axis);
}

static inline wm_type wm_type_of(const wm_row *row, const char *axis)
{
    return row->services->type_axis(row, axis);
}

/* For `describe`: declares an input array, which becomes the next entry of row->in. */
static inline wm_buffer *wm_input(wm_row *row, wm_type type, uint64_t count)
{
    return row->services->add_buffer(row, WM_ROLE_INPUT, type, count);
}

/* For `describe`: declares an output array, which becomes the next entry of row->out. */
static inline wm_buffer *wm_output(wm_row *row, wm_type type, uint64_t count)
{
    return row->services->add_buffer(row, WM_ROLE_OUTPUT, type, count);
}

/* For `describe`: declares a return value of at most 256 bytes, which becomes the next entry of
 * row->out. It lies in device memory, or in host memory for benchmarks with WM_RESULT_ON_HOST. */
static inline wm_buffer *wm_result(wm_row *row, wm_type type, uint64_t count)
{
    return row->services->add_buffer(row, WM_ROLE_RESULT, type, count);
}

/* For `describe`: the random value at an index of an input, before wm_plant replaces it. */
static inline wm_value wm_element(const wm_row *row, int input, uint64_t index)
{
    return row->services->element(row, input, index);
}

/* For `describe`: replaces one element of an input, for example to put the maximum at a known
 * place. It may be called 64 times. If two calls name the same element, the later one wins. */
static inline void wm_plant(wm_row *row, int input, uint64_t index, wm_value value)
{
    row->services->plant(row, input, index, value);
}

/* For `describe`: states an element of the right answer, where that follows from the values given
 * to wm_plant. A problem that states one element must state every element of every output. It is
 * then checked at any size without a reference. */
static inline void wm_expect(wm_row *row, int output, uint64_t index, wm_value value)
{
    row->services->expect(row, output, index, value);
}

/* For `prepare`: sets row->scratch to memory that is zeroed once, and not between calls. Writing
 * past its ends makes an error row. If there is too little memory, row->scratch stays NULL and the
 * row is skipped. */
static inline void wm_scratch(wm_row *row, size_t bytes)
{
    row->services->reserve_scratch(row, bytes);
}

/* A caching allocator, so that allocation is not timed. NULL means that the row does not fit and
 * has been skipped. Memory that has not been given back is freed when the row ends. */
static inline void *wm_borrow(wm_row *row, size_t bytes)
{
    return row->services->borrow(row, bytes);
}

static inline void wm_give_back(wm_row *row, void *memory)
{
    row->services->give_back(row, memory);
}

/* These two end the row, as skipped or as an error, once the hook returns. If they are called more
 * than once, the first reason is kept. */
static inline void wm_skip(wm_row *row, const char *reason)
{
    row->services->skip(row, reason);
}

static inline void wm_fail(wm_row *row, const char *reason)
{
    row->services->fail(row, reason);
}

/* For `check`: reports a numerical error. The greatest becomes the row's metric largest-error. */
static inline void wm_saw_error(wm_row *row, double error)
{
    row->services->saw_error(row, error);
}

/* Adds a column of your own to the row. A row can have 8 of them. */
static inline void wm_figure(wm_row *row, const char *name, double value)
{
    row->services->figure(row, name, value);
}

/* ---- Problems and benchmarks ---- */

typedef void (*wm_hook)(wm_row *row);

typedef struct wm_problem {
    const wm_axis *axes;

    /* Declares the buffers, at most 8 inputs and 8 outputs. It is called for the timed input and
     * for each probe. Only its calls of wm_plant and wm_expect may depend on row->probe. */
    wm_hook describe;

    /* Optional. Computes the right answer on the CPU, from host copies in row->in into row->out. A
     * problem with no reference, no wm_expect and no check has its rows marked as unchecked. */
    wm_hook reference;

    /* Optional. Computes the right answer with a simple kernel on row->stream, which is quicker for
     * large rows. On small rows the harness tests it, and any wm_expect, against `reference`. */
    wm_hook device_reference;

    /* Optional. Reshapes host copies of the random inputs, which it finds in row->out. */
    wm_hook make_inputs;

    /* The number of extra inputs, such as corner cases, that are checked but not timed. */
    unsigned probes;

    /* Optional, for problems with more than one right answer. It reads host copies of row->in and
     * row->out, and calls wm_fail if the outputs are wrong. */
    wm_hook check;

    /* Optional, and used on a GPU in place of `check`. It launches kernels on row->stream that
     * count wrong elements in *row->wrong. It may also wait for its kernels and call wm_fail. */
    wm_hook device_check;

    /* Optional, and used on a GPU in place of `make_inputs`. It reshapes the inputs in device
     * memory, with kernels on row->stream. */
    wm_hook make_device_inputs;
} wm_problem;

enum {
    WM_ON_HOST = 1,        /* runs on the CPU, with host memory and no stream */
    WM_SYNCHRONIZES = 2,   /* waits for the stream, which the harness must otherwise detect */
    WM_RESULT_ON_HOST = 4, /* results are in mapped host memory, complete when `run` returns */
    WM_IN_PLACE = 8        /* works on out[0] alone, which starts each call as a copy of in[0] */
};

/* How a module was built, for the results to record. A build may link one into the module under the
 * name `wm_build_stamp`. Any field may be NULL. */
typedef struct wm_stamp {
    const char *commit;
    const char *flags;
    const char *cccl_source;
} wm_stamp;

/* Declares something that a module may be linked without; its address is then NULL. */
#define WM_OPTIONAL extern __attribute__((weak, visibility("hidden")))

WM_OPTIONAL const wm_stamp wm_build_stamp;

typedef struct wm_benchmark {
    /* Filled in by WM_BENCHMARK. */
    uint32_t abi_version; /* the first field in every version */
    const char *compiler;
    long cccl_version;
    const wm_stamp *stamp;
    const char *(*launch_error)(void);

    /* Set by the benchmark's author. In C++, the designators must come in this order. */
    const wm_problem *problem;
    wm_hook run;     /* the timed call */
    wm_hook prepare; /* optional: called before the first call, outside the timing */
    wm_hook finish;  /* optional: undoes `prepare` */
    unsigned flags;
    const wm_axis *axes;   /* optional: added to the problem's, or replacing those of their name */
    const wm_tuned *tuned; /* optional: values for the tuning axes */
    unsigned warmup_calls; /* optional: the default of --cold-warmup-runs */

    /* Filled in by WM_NAMED and WM_BENCHMARKS. */
    const char *name;
    const struct wm_benchmark *members;
    size_t member_count;
} wm_benchmark;

#define WM_QUOTE_(text) #text
#define WM_STRING_(macro) WM_QUOTE_(macro)

#ifdef __clang__
#define WM_HOST_COMPILER_ "clang " __clang_version__
#else
#define WM_HOST_COMPILER_ "gcc " __VERSION__
#endif

#ifdef __CUDACC__
/* A module links its own CUDA runtime, so only the module can see that its launch failed. */
static inline const char *wm_launch_error_(void)
{
    cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? NULL : cudaGetErrorString(status);
}
#define WM_LAUNCH_ERROR_ wm_launch_error_
#define WM_COMPILER_                                                                               \
    "nvcc " WM_STRING_(__CUDACC_VER_MAJOR__) "." WM_STRING_(__CUDACC_VER_MINOR__) "." WM_STRING_(  \
        __CUDACC_VER_BUILD__) ", " WM_HOST_COMPILER_
#else
#define WM_LAUNCH_ERROR_ NULL
#define WM_COMPILER_ WM_HOST_COMPILER_
#endif

#ifdef CCCL_VERSION
#define WM_CCCL_VERSION_ CCCL_VERSION
#else
#define WM_CCCL_VERSION_ 0
#endif

/* The one symbol that a module exports. */
extern __attribute__((visibility("default"))) const wm_benchmark warpmark_benchmark;

#define WM_HEAD_                                                                                   \
    .abi_version = WM_ABI_VERSION, .compiler = WM_COMPILER_, .cccl_version = WM_CCCL_VERSION_,     \
    .stamp = &wm_build_stamp, .launch_error = WM_LAUNCH_ERROR_

/* Defines the module's benchmark: WM_BENCHMARK(.problem = &copy_problem, .run = run); */
#define WM_BENCHMARK(...) const wm_benchmark warpmark_benchmark = {WM_HEAD_, __VA_ARGS__}

/* Defines several benchmarks in one module, each of which is called MODULE/NAME:
 * WM_BENCHMARKS(WM_NAMED("plain", .problem = &problem, .run = plain), WM_NAMED(...)); */
#define WM_NAMED(own_name, ...)                                                                    \
    {                                                                                              \
        WM_HEAD_, __VA_ARGS__, .name = own_name                                                    \
    }
#define WM_BENCHMARKS(...)                                                                         \
    static const wm_benchmark wm_members_[] = {__VA_ARGS__};                                       \
    WM_BENCHMARK(.members = wm_members_, .member_count = sizeof wm_members_ / sizeof *wm_members_)

#ifdef __cplusplus
}
#endif

#endif
