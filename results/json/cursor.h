/* Walks the outer levels of a JSON text and gives cJSON one inner value at a time. The tree of a
 * whole large file would take several times the file's size. */
#ifndef RESULTS_JSON_CURSOR_H
#define RESULTS_JSON_CURSOR_H

#include "results/reading.h"

#include <cJSON.h>

/* Of one state, and of what an object holds apart from the members that are streamed. */
enum { MAX_JSON_VALUE_BYTES = 16 << 20 };

struct json_cursor {
    struct reading *reading;
    const char *at;
};

/* Reads the value at the cursor. */
typedef bool json_visitor(struct json_cursor *cursor, void *context);

/* A list ends with {0}. */
struct json_streamed_member {
    const char *key;
    json_visitor *visit;
};

/* The next character that is not white space. */
char json_peek(struct json_cursor *cursor);

/* The caller deletes the trees. NULL after an error. */
cJSON *json_read_value(struct json_cursor *cursor);

/* Gives the object without its streamed members, whose visitors are called instead. */
cJSON *json_read_object(struct json_cursor *cursor, const struct json_streamed_member *streamed,
                        void *context);

/* A null counts as an empty array. */
bool json_read_array(struct json_cursor *cursor, json_visitor *visit_item, void *context);

/* Puts "line N" before the error, and gives false. */
bool json_fail_at(const struct json_cursor *cursor, const char *place);

/* These take NULL for an object, and give NULL or NAN for what is absent or of another type. */
const cJSON *json_member(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
double json_number(const cJSON *object, const char *key);
const char *json_text_copy(struct arena *arena, const cJSON *object, const char *key);

#endif
