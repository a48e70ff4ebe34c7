/* The libFuzzer target of the reader that FUZZ_READER names; scripts/fuzz builds and runs it.
 * Whatever is read is also compared, printed in each format, and written and read again. */
#include "compare/compare.h"
#include "compare/render/render.h"
#include "results/csv/read.h"
#include "results/read.h"
#include "results/write.h"

#include <stdlib.h>
#include <string.h>

#ifndef FUZZ_READER
#define FUZZ_READER "json"
#endif

static const char *reader_of(const char *text)
{
    if (text[strspn(text, " \t\r\n")] == '{')
        return strstr(text, "real_time") ? "google" : "json";
    return holds_csv_header(text) ? "csv" : "markdown";
}

static void compare_and_print(struct arena *arena, const struct result *result, FILE *stream)
{
    const struct result_pair files = {.ref = result->reference ? result->reference : result,
                                      .cmp = result};
    struct budget budget = {.text = "5", .limit = 0.05};
    struct compare_options options = {
        .budgets = &budget, .budget_count = 1, .ignore_devices = true, .bandwidth_columns = true};
    struct error error;
    const struct comparison *comparison = compare_results(arena, &files, 1, &options, &error);
    if (!comparison)
        return;
    options.crossover_axis = "Elements";
    comparison_write_markdown(comparison, true, stream);
    comparison_write_json(comparison, stream);
    comparison_write_csv(comparison, stream);
    comparison_write_junit(comparison, stream);
}

static void exercise(struct arena *arena, const struct result *result)
{
    char *text = NULL;
    size_t length = 0;
    struct error error;
    FILE *stream = open_memstream(&text, &length);
    result_write_json(result, stream);
    fflush(stream);
    if (!result_parse(arena, NULL, text, length, &error)) {
        fprintf(stderr, "our own JSON is refused: %s\n", error.text);
        abort();
    }
    result_write_csv(result, stream);
    result_write_markdown(result, stream);
    compare_and_print(arena, result, stream);
    fclose(stream);
    free(text);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length)
{
    struct arena arena = {0};
    struct error error;
    const char *text = arena_text_n(&arena, bytes, length);
    const struct result *result = NULL;
    if (!strcmp(reader_of(text), FUZZ_READER))
        result = result_parse(&arena, NULL, text, length, &error);
    if (result)
        exercise(&arena, result);
    arena_free(&arena);
    return 0;
}
