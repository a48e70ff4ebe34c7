#include "harness/protocol/request.h"

static void code_named_text(struct wire *wire, void *item)
{
    struct named_text *named = item;
    wire_text(wire, &named->name);
    wire_text(wire, &named->text);
}

void request_code(struct wire *wire, void *item)
{
    struct request *request = item;
    wire_bytes(wire, request, sizeof *request);
    wire_text(wire, &request->gpu_uuid);
    WIRE_ITEMS(wire, request->axes.items, request->axes.count, code_named_text);
    WIRE_ITEMS(wire, request->options.items, request->options.count, code_named_text);
}
