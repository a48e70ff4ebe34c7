#include "results/read.h"

#include "results/csv/read.h"
#include "results/json/read.h"
#include "results/markdown/read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool read_any_format(struct reading *reading, struct result *result)
{
    if (memchr(reading->text, '\0', (size_t)(reading->end - reading->text)))
        return FAIL(reading->error, "the file holds NUL bytes; it must be text saved as UTF-8");
    if (!strncmp(reading->text, byte_order_mark, strlen(byte_order_mark)))
        reading->text += strlen(byte_order_mark);
    char first = reading->text[strspn(reading->text, " \t\r\n")];
    if (!first)
        return FAIL(reading->error, "the file is empty");
    if (first == '{')
        return read_json(reading, result);
    if (holds_csv_header(reading->text))
        return read_csv(reading, result);
    if (holds_markdown_table(reading->text))
        return read_markdown(reading, result);
    return FAIL(reading->error,
                "not a result file: expected a JSON object, CSV with the columns Benchmark and "
                "Skipped, or a Markdown table with the columns Ref Time and Cmp Time");
}

struct result *result_parse(struct arena *arena, const char *path, const char *text, size_t length,
                            struct error *error)
{
    struct arena scratch = {0};
    struct reading reading = {arena, &scratch, error, path, text, .end = text + length};
    struct result *result = reading_new_result(&reading);
    bool read = read_any_format(&reading, result);
    arena_free(&scratch);
    result->source = arena_text(arena, path ? path : "input");
    if (result->reference)
        result->reference->source = result->source;
    if (!read)
        error_add_context(error, "%s", result->source);
    return read ? result : NULL;
}

static bool too_large(struct error *error)
{
    return FAIL(error, "the file is larger than the limit of %d MiB", MAX_FILE_BYTES >> 20);
}

/* Pipes have no size, so the buffer may have to grow. The caller frees it in any case. */
static bool read_stream(FILE *stream, char **text, size_t *length, struct error *error)
{
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return FAIL(error, "%s", strerror(errno));
    if (status.st_size > MAX_FILE_BYTES)
        return too_large(error);
    for (size_t capacity = (size_t)status.st_size + 4096; *length <= MAX_FILE_BYTES;) {
        char *grown = realloc(*text, capacity + 1);
        if (!grown)
            return FAIL(error, "%s", strerror(errno));
        *text = grown;
        *length += fread(grown + *length, 1, capacity - *length, stream);
        grown[*length] = '\0';
        if (*length < capacity)
            return !ferror(stream) || FAIL(error, "%s", strerror(errno));
        capacity = 2 * capacity > MAX_FILE_BYTES ? (size_t)MAX_FILE_BYTES + 1 : 2 * capacity;
    }
    return too_large(error);
}

struct result *result_load(struct arena *arena, const char *path, struct error *error)
{
    char *text = NULL;
    size_t length = 0;
    struct result *result = NULL;
    FILE *stream = fopen(path, "re");
    if (stream ? read_stream(stream, &text, &length, error) : FAIL(error, "%s", strerror(errno)))
        result = result_parse(arena, path, text, length, error);
    else
        error_add_context(error, "cannot read %s", path);
    if (stream)
        fclose(stream);
    free(text);
    return result;
}
