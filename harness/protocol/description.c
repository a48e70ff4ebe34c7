#include "harness/protocol/description.h"

static void code_axis(struct wire *wire, void *item)
{
    struct axis_description *axis = item;
    wire_text(wire, &axis->name);
    wire_text(wire, &axis->follows);
    WIRE_ITEMS(wire, axis->values, axis->count, wire_text_item);
    WIRE_ITEMS(wire, axis->descriptions, axis->described, wire_text_item);
}

static void code_benchmark(struct wire *wire, void *item)
{
    struct benchmark_description *benchmark = item;
    wire_text(wire, &benchmark->name);
    WIRE_ITEMS(wire, benchmark->axes, benchmark->axis_count, code_axis);
}

void description_code(struct wire *wire, void *item)
{
    struct description *description = item;
    wire_bytes(wire, description, sizeof *description);
    WIRE_ITEMS(wire, description->benchmarks, description->benchmark_count, code_benchmark);
    WIRE_ITEMS(wire, description->libraries, description->library_count, wire_text_item);
    wire_text(wire, &description->compiler);
    wire_text(wire, &description->commit);
    wire_text(wire, &description->build_type);
    wire_text(wire, &description->build_flags);
    wire_text(wire, &description->cccl_source);
}
