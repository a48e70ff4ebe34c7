/* The history that github-action-benchmark keeps: its data.js, or the JSON within it. */
#include "compare/history/date.h"
#include "compare/history/importing.h"
#include "results/json/cursor.h"

#include <math.h>
#include <string.h>

bool holds_action_data(const char *text)
{
    text += strspn(text, " \t\r\n");
    return !strncmp(text, "window.", strlen("window.")) ||
           (*text == '{' && strstr(text, "\"benches\"") && strstr(text, "\"entries\""));
}

static bool add_entry(struct import *import, const char *suite, const cJSON *entry)
{
    struct arena *scratch = import->reading.scratch;
    const cJSON *commit = json_member(entry, "commit");
    const char *timestamp = json_text(commit, "timestamp");
    const char *message = json_text(commit, "message");
    const char *tool = json_text(entry, "tool");
    const cJSON *benches = json_member(entry, "benches");
    const struct new_run run = {
        .commit = json_text(commit, "id"),
        .commit_date = timestamp ? date_from_text(scratch, timestamp, DATE_ORDER_UNKNOWN) : NULL,
        .subject = message ? arena_text_n(scratch, message, strcspn(message, "\r\n")) : NULL,
        .date = date_from_number(scratch, json_number(entry, "date"))};
    if (!run.commit || !*run.commit)
        return FAIL(import->reading.error, "it needs commit.id");
    import_run(import, run, run.date);
    for (const cJSON *bench = cJSON_IsArray(benches) ? benches->child : NULL; bench;
         bench = bench->next) {
        struct imported_value value = {suite, json_text(bench, "name"), json_text(bench, "unit"),
                                       json_number(bench, "value"),
                                       tool && !strcmp(tool, "customBiggerIsBetter")};
        const char *quoted = json_text(bench, "value");
        if (quoted && !parse_measurement(quoted, &value.value))
            value.value = NAN;
        if (!value.name)
            return FAIL(import->reading.error, "a bench needs a name");
        if (!import_value(import, value))
            return false;
    }
    return true;
}

/* JavaScript and Python write NaN and Infinity bare, which JSON forbids. Each becomes "". */
static char *quote_missing_numbers(char *text)
{
    bool in_string = false;
    for (char *at = text; *at; at++) {
        in_string ^= *at == '"';
        at += in_string && *at == '\\' && at[1];
        char *word = at + (*at == '-');
        if (in_string || (strncmp(word, "NaN", 3) != 0 && strncmp(word, "Infinity", 8) != 0))
            continue;
        memset(at, ' ', strspn(at, "-NaInfity"));
        *at++ = '"';
        *at = '"';
    }
    return text;
}

/* The action keeps its JSON as a script: window.BENCHMARK_DATA = {...} */
bool import_action_data(struct import *import)
{
    const char *end = NULL;
    char *text = quote_missing_numbers(arena_text(import->reading.scratch, import->reading.text));
    cJSON *data = cJSON_ParseWithOpts(strchr(text, '{'), &end, false);
    const cJSON *suites = json_member(data, "entries");
    bool valid = (data && !end[strspn(end, "; \t\r\n")] && cJSON_IsObject(suites)) ||
                 FAIL(import->reading.error, "not valid JSON with an object of entries");
    import->runs->url = json_text_copy(import->reading.arena, data, "repoUrl");
    for (const cJSON *suite = valid ? suites->child : NULL; valid && suite; suite = suite->next) {
        size_t number = 1;
        for (const cJSON *entry = suite->child; valid && entry; entry = entry->next, number++)
            valid = add_entry(import, suite->string, entry) ||
                    FAIL_WITHIN(import->reading.error, "entry %zu of %s", number, suite->string);
    }
    cJSON_Delete(data);
    return valid;
}
