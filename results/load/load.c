/* The one place that knows every format. */
#include "results/read.h"

#include "results/csv/read.h"
#include "results/json/read.h"
#include "results/markdown/read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

static bool read_any_format(struct reading *reading, struct result *result)
{
    if (memchr(reading->text, '\0', (size_t)(reading->end - reading->text)))
        return FAIL(reading->error, "the file holds NUL bytes; it must be text saved as UTF-8");
    reading->text = after_byte_order_mark(reading->text);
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

/* Pipes and compressed files have no known size, so the buffer may have to grow. */
static bool read_stream(gzFile stream, size_t size, char **text, size_t *length,
                        struct error *error)
{
    for (size_t capacity = size + 4096; size <= MAX_FILE_BYTES && *length <= MAX_FILE_BYTES;) {
        char *grown = realloc(*text, capacity + 1);
        if (!grown)
            return FAIL(error, "%s", strerror(errno));
        *text = grown;
        *length += gzfread(grown + *length, 1, capacity - *length, stream);
        grown[*length] = '\0';
        int fault = Z_OK;
        gzerror(stream, &fault);
        if (fault)
            return FAIL(error, "%s",
                        fault == Z_ERRNO ? strerror(errno)
                                         : "its gzip data is damaged or cut short");
        if (*length < capacity)
            return true;
        capacity = 2 * capacity > MAX_FILE_BYTES ? (size_t)MAX_FILE_BYTES + 1 : 2 * capacity;
    }
    return too_large(error);
}

bool read_text_file(const char *path, char **text, size_t *length, struct error *error)
{
    struct stat status;
    gzFile stream = stat(path, &status) == 0 ? gzopen(path, "rbe") : NULL;
    bool read = stream ? read_stream(stream, (size_t)status.st_size, text, length, error)
                       : FAIL(error, "%s", strerror(errno));
    if (stream)
        gzclose(stream);
    return read || FAIL_WITHIN(error, "cannot read %s", path);
}

struct result *result_load(struct arena *arena, const char *path, struct error *error)
{
    char *text = NULL;
    size_t length = 0;
    struct result *result = read_text_file(path, &text, &length, error)
                                ? result_parse(arena, path, text, length, error)
                                : NULL;
    free(text);
    return result;
}
