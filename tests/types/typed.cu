// Every newer type, shape and check, right and wrong. Compiled as C++ it runs on the host.
#include <warpmark.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

#ifdef __CUDACC__
#define FLAGS 0
#define BOTH __host__ __device__
template <class Body> __global__ void each_kernel(uint64_t count, Body body)
{
    const uint64_t i = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count)
        body(i);
}
template <class Body> void each(wm_row *row, Body body)
{
    each_kernel<<<(row->elements + 255) / 256, 256, 0, row->stream>>>(row->elements, body);
}
#else
#define FLAGS WM_ON_HOST
#define BOTH
template <class Body> void each(wm_row *row, Body body)
{
    for (uint64_t i = 0; i < row->elements; i++)
        body(i);
}
#endif

namespace
{

enum fault { NONE, HALF_ZEROED, ONE_OFF, NOT_A_NUMBER, WITHIN };

bool has(const wm_row *row, const char *axis, const char *value)
{
    return !strcmp(wm_string(row, axis), value);
}

// Copies bytes, so that it shares no conversion with the harness.
struct faulty_copy {
    const unsigned char *in;
    unsigned char *out;
    size_t size;
    uint64_t count;
    fault kind;

    BOTH void operator()(uint64_t i) const
    {
        for (size_t byte = i * size; byte < (i + 1) * size; byte++)
            out[byte] = kind == HALF_ZEROED && i >= count / 2    ? 0
                        : kind == NOT_A_NUMBER && i == count / 3 ? 0xff
                                                                 : in[byte];
        if (i == count / 3)
            out[i * size] ^= kind == ONE_OFF ? 2 : kind == WITHIN;
    }
};

void copy(wm_row *row, wm_type type)
{
    const fault kind = has(row, "Fault", "half")     ? HALF_ZEROED
                       : has(row, "Fault", "off")    ? ONE_OFF
                       : has(row, "Fault", "nan")    ? NOT_A_NUMBER
                       : has(row, "Fault", "within") ? WITHIN
                                                     : NONE;
    each(row, faulty_copy{wm::in<unsigned char>(row, 0), wm::out<unsigned char>(row, 0),
                          wm_size_of(type), row->elements, kind});
}

#define FAULTS WM_AXIS("Fault", WM_AXIS_STRING, "none,half,off,nan")
#define ELEMENTS WM_AXIS("Elements", WM_AXIS_INT, "10001")

const wm_axis type_axes[] = {
    WM_AXIS("T", WM_AXIS_TYPE, "U8,U16,U32,U64,F16,BF16,F8_E4M3,F8_E5M2,F32,F64"), FAULTS, ELEMENTS,
    WM_AXES_END};
const wm_axis plain_axes[] = {FAULTS, ELEMENTS, WM_AXES_END};

void describe_types(wm_row *row)
{
    row->operations = 1000;
    wm_input(row, row->type, row->elements);
    wm_output(row, row->type, row->elements)->ulp_tolerance =
        wm_is_float(row->type) || has(row, "Fault", "tolerance");
}

const wm_problem types = {
    .axes = type_axes, .describe = describe_types, .reference = [](wm_row *row) {
        memcpy(row->out[0], row->in[0], row->elements * wm_size_of(row->type));
    }};

struct record {
    char bytes[37];
};

void describe_records(wm_row *row)
{
    wm_input(row, wm::type_of<record>, row->elements);
    wm_output(row, wm::type_of<record>, row->elements);
}

const wm_problem records = {
    .axes = plain_axes, .describe = describe_records, .reference = [](wm_row *row) {
        memcpy(row->out[0], row->in[0], row->elements * sizeof(record));
    }};

// Sorting what is sorted is copying it.
void describe_sorted(wm_row *row)
{
    wm_input(row, WM_U32, row->elements)->shape = WM_SORTED;
    wm_output(row, WM_U32, row->elements);
}

void check_sorted(wm_row *row)
{
    const uint32_t *in = wm::in<uint32_t>(row, 0), *out = wm::out<uint32_t>(row, 0);
    if (!std::is_sorted(out, out + row->elements) ||
        !std::is_permutation(in, in + row->elements, out))
        wm_fail(row, "no sorted permutation");
    wm_saw_error(row, 0.25);
}

const wm_problem sorted = {.axes = plain_axes, .describe = describe_sorted, .check = check_sorted};

struct number {
    uint32_t *values;
    BOTH void operator()(uint64_t i) const
    {
        values[i] = i;
    }
};

struct count_misnumbered {
    const uint32_t *values;
    unsigned long long *wrong;
    BOTH void operator()(uint64_t i) const
    {
        if (values[i] != i)
            *wrong = 1;
    }
};

void make_numbers(wm_row *row)
{
    each(row, number{wm::out<uint32_t>(row, 0)});
}

const wm_problem numbered = {
    .axes = plain_axes,
    .describe = describe_sorted,
    .device_check =
        [](wm_row *row) {
            each(row, count_misnumbered{wm::out<uint32_t>(row, 0), row->wrong});
        },
    .make_device_inputs = make_numbers};

const wm_axis shape_axes[] = {WM_AXIS("T", WM_AXIS_TYPE, "U32,F32"),
                              WM_AXIS("Shape", WM_AXIS_INT, "0:4"),
                              WM_AXIS("Fault", WM_AXIS_STRING, "none"), ELEMENTS, WM_AXES_END};

// The last input, as the host computes it, must be what the device made.
void describe_shapes(wm_row *row)
{
    wm_input(row, row->type, row->elements)->shape = static_cast<wm_shape>(wm_int(row, "Shape"));
    wm_result(row, row->type, 1);
    wm_expect(row, 0, 0, wm_element(row, 0, row->elements - 1));
}

struct copy_last {
    const uint32_t *in;
    uint32_t *out;
    uint64_t last;
    BOTH void operator()(uint64_t i) const
    {
        if (i == last)
            *out = in[i];
    }
};

const wm_problem shapes = {.axes = shape_axes, .describe = describe_shapes};

const wm_axis pair_axes[] = {WM_AXIS("In", WM_AXIS_TYPE, "U8,F32"),
                             WM_AXIS("Out", WM_AXIS_TYPE, "U16,F64"), WM_AXES_END};
const wm_problem pairs = {.axes = pair_axes, .describe = [](wm_row *row) {
                              wm_figure(row, "Named", wm_size_of(wm_type_of(row, "Out")));
                          }};

int calls;

template <class In, class Out> void note_sizes(wm_row *row)
{
    calls++;
    wm_figure(row, "Sizes", 10 * sizeof(In) + sizeof(Out));
    wm_figure(row, "Calls", calls);
}

} // namespace

WM_BENCHMARKS(WM_NAMED(
                  "types", .problem = &types, .run = [](wm_row *row) { copy(row, row->type); },
                  .flags = FLAGS),
              WM_NAMED(
                  "records", .problem = &records,
                  .run = [](wm_row *row) { copy(row, wm::type_of<record>); }, .flags = FLAGS),
              WM_NAMED(
                  "sorted", .problem = &sorted, .run = [](wm_row *row) { copy(row, WM_U32); },
                  .flags = FLAGS),
              WM_NAMED(
                  "numbered", .problem = &numbered, .run = [](wm_row *row) { copy(row, WM_U32); },
                  .flags = FLAGS),
              WM_NAMED(
                  "shapes", .problem = &shapes,
                  .run =
                      [](wm_row *row) {
                          each(row, copy_last{wm::in<uint32_t>(row, 0), wm::out<uint32_t>(row, 0),
                                              row->elements - 1});
                      },
                  .flags = FLAGS),
              WM_NAMED("pairs", .problem = &pairs,
                       .run = WM_TYPED_BY(note_sizes, wm::types<uint8_t, float>,
                                          wm::types<uint16_t, double>),
                       .flags = WM_ON_HOST, .warmup_calls = 5000));
