/* Structs as bytes, between two processes of one release. One function codes a struct in both
 * directions, so that they cannot drift apart: first its bytes, then what it points to. */
#ifndef HARNESS_PROTOCOL_WIRE_H
#define HARNESS_PROTOCOL_WIRE_H

#include "results/support/arena.h"

struct message {
    char *bytes;
    size_t size;
};

struct wire;
typedef void wire_coder(struct wire *wire, void *item);

struct message wire_encode(struct arena *arena, wire_coder *coder, const void *item);

/* False where the message is not one whole item. What it points to goes into the arena. */
bool wire_decode(struct arena *arena, struct message message, wire_coder *coder, void *item);

void wire_bytes(struct wire *wire, void *data, size_t size);
void wire_text(struct wire *wire, const char **text);

/* The items of an array whose count has been coded. `coder` is NULL for plain bytes. */
void *wire_items(struct wire *wire, const void *items, size_t count, size_t size,
                 wire_coder *coder);
#define WIRE_ITEMS(wire, items, count, coder)                                                      \
    ((items) = wire_items(wire, items, count, sizeof *(items), coder))

/* For arrays of texts. */
wire_coder wire_text_item;

#endif
