#include "harness/protocol/wire.h"

#include <string.h>

/* Writing goes over the item twice: with no bytes to find the size, and then to fill them. */
struct wire {
    struct arena *arena;
    struct message message;
    size_t at;
    bool reading, damaged;
};

static bool has_left(struct wire *wire, size_t count, size_t size)
{
    wire->damaged |= count > (wire->message.size - wire->at) / size;
    return !wire->damaged;
}

void wire_bytes(struct wire *wire, void *data, size_t size)
{
    if (!size || (wire->reading && !has_left(wire, size, 1)))
        return;
    if (wire->reading)
        memcpy(data, wire->message.bytes + wire->at, size);
    else if (wire->message.bytes)
        memcpy(wire->message.bytes + wire->at, data, size);
    wire->at += size;
}

void *wire_items(struct wire *wire, const void *items, size_t count, size_t size, wire_coder *coder)
{
    char *bytes = (char *)items;
    if (wire->reading && !has_left(wire, count, size))
        return NULL;
    if (wire->reading)
        bytes = arena_array(wire->arena, count, size);
    wire_bytes(wire, bytes, count * size);
    for (size_t i = 0; coder && i < count; i++)
        coder(wire, bytes + i * size);
    return bytes;
}

void wire_text(struct wire *wire, const char **text)
{
    size_t size = !wire->reading && *text ? strlen(*text) + 1 : 0;
    wire_bytes(wire, &size, sizeof size);
    const char *coded = size ? wire_items(wire, *text, size, 1, NULL) : NULL;
    wire->damaged |= coded && coded[size - 1];
    *text = coded;
}

void wire_text_item(struct wire *wire, void *item)
{
    wire_text(wire, item);
}

struct message wire_encode(struct arena *arena, wire_coder *coder, const void *item)
{
    struct wire wire = {0};
    coder(&wire, (void *)item);
    wire = (struct wire){.message = {arena_array(arena, wire.at, 1), wire.at}};
    coder(&wire, (void *)item);
    return wire.message;
}

bool wire_decode(struct arena *arena, struct message message, wire_coder *coder, void *item)
{
    struct wire wire = {.arena = arena, .message = message, .reading = true};
    coder(&wire, item);
    return !wire.damaged && wire.at == message.size;
}
