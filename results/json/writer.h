/* Streams compact JSON. cJSON's printer would lose bits of numbers and need the whole tree. */
#ifndef RESULTS_JSON_WRITER_H
#define RESULTS_JSON_WRITER_H

#include "results/support/arena.h"

#include <stdint.h>
#include <stdio.h>

/* Starts as {.arena = ..., .stream = ...}. Below, a key is NULL inside an array. */
struct json_writer {
    struct arena *arena;
    FILE *stream;
    bool after_value, wants_line;
};

void json_open(struct json_writer *json, const char *key, char bracket);
void json_close(struct json_writer *json, char bracket);

/* What is written next starts a line. */
void json_new_line(struct json_writer *json);

/* NULL gives null, as does a number that is not finite. */
void json_put_text(struct json_writer *json, const char *key, const char *text);
void json_put_real(struct json_writer *json, const char *key, double number);
void json_put_integer(struct json_writer *json, const char *key, int64_t number);
void json_put_bool(struct json_writer *json, const char *key, bool truth);
void json_put_texts(struct json_writer *json, const char *key, const char *const *texts,
                    size_t count);

#endif
