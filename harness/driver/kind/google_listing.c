/* From the names of a Google Benchmark executable's cases to benchmarks with axes. */
#include "harness/driver/kind/google.h"

#include "harness/driver/kind/black_box.h"
#include "harness/driver/kind/marks.h"
#include "results/read.h"

#include <cjson/cJSON.h>
#include <string.h>

/* The reader of results splits the names, so that they match the executable's own files. */
static const struct result *split_names(struct arena *arena, const struct google_listing *listing,
                                        struct error *error)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *runs = cJSON_AddArrayToObject(root, "benchmarks");
    for (size_t i = 0; i < listing->count; i++) {
        cJSON *run = cJSON_CreateObject();
        cJSON_AddItemToArray(runs, run);
        cJSON_AddStringToObject(run, "name", listing->cases[i].name);
        cJSON_AddStringToObject(run, "run_type", "iteration");
        cJSON_AddNumberToObject(run, "family_index", (double)i);
        cJSON_AddTrueToObject(run, "skipped");
    }
    char *text = cJSON_PrintUnformatted(root);
    const struct result *result = result_parse(arena, NULL, text, strlen(text), error);
    cJSON_free(text);
    cJSON_Delete(root);
    return result;
}

static bool have_same_axes(const struct result_row *one, const struct result_row *other)
{
    bool same = one->axis_count == other->axis_count;
    for (size_t i = 0; same && i < one->axis_count; i++)
        same = !strcmp(one->axes[i].name, other->axes[i].name);
    return same;
}

/* How many of the rows make one benchmark: they have the same axes, and no two the same values. */
static size_t count_alike(struct arena *arena, const struct result_row *rows, size_t count)
{
    struct name_set labels = {0};
    size_t alike = 0;
    while (alike < count && have_same_axes(rows, &rows[alike]) &&
           name_set_add(arena, &labels, row_label(arena, &rows[alike])) == alike)
        alike++;
    return alike;
}

/* Arguments need not form a grid, so all axes advance together, with a value for each case. */
static struct axis_description describe_axis(struct arena *arena, const struct result_row *rows,
                                             size_t count, size_t place)
{
    struct axis_description axis = {.name = rows->axes[place].name,
                                    .follows = place ? rows->axes[0].name : NULL,
                                    .kind = WM_AXIS_INT};
    for (size_t r = 0; r < count; r++) {
        *ARENA_APPEND(arena, axis.values, axis.count) = rows[r].axes[place].text;
        if (rows[r].axes[place].type != AXIS_INT)
            axis.kind = WM_AXIS_STRING;
    }
    return axis;
}

/* CUDA's runtime names the driver's library, whether it is linked statically or not. */
static bool names_cuda(const char *path)
{
    struct elf_file file;
    struct error unreadable;
    if (!elf_file_open(&file, path, &unreadable))
        return false;
    const bool named = elf_needs(&file, "libcuda*.so*") || elf_holds_text(&file, "libcuda.so");
    elf_file_close(&file);
    return named;
}

static bool can_use_gpu(const struct program_start *start, const struct description *description)
{
    bool can = names_cuda(start->path);
    for (size_t i = 0; i < description->library_count && !can; i++)
        can = names_cuda(description->libraries[i]);
    return can;
}

static void describe(struct arena *arena, const struct result *split, unsigned flags,
                     struct google_listed_case *listed, struct description *description)
{
    for (const struct result_benchmark *named = split->benchmarks;
         named < split->benchmarks + split->benchmark_count; named++) {
        for (size_t first = 0, count = 0; first < named->row_count; first += count) {
            const struct result_row *rows = &named->rows[first];
            count = count_alike(arena, rows, named->row_count - first);
            for (size_t r = 0; r < count; r++, listed++)
                *listed = (struct google_listed_case){listed->name, named->name, &rows[r],
                                                      description->benchmark_count};
            struct benchmark_description *benchmark =
                ARENA_APPEND(arena, description->benchmarks, description->benchmark_count);
            *benchmark = (struct benchmark_description){.name = named->name, .flags = flags};
            for (size_t a = 0; a < rows->axis_count; a++)
                *ARENA_APPEND(arena, benchmark->axes, benchmark->axis_count) =
                    describe_axis(arena, rows, count, a);
        }
    }
}

bool google_list(struct arena *arena, const struct program_start *start,
                 struct description *description, struct error *error)
{
    struct google_listing *listing = ARENA_NEW(arena, struct google_listing, 1);
    description->listing = listing;
    char *names = black_box_ask(arena, start, "--benchmark_list_tests=true", error);
    const char *help = names ? black_box_ask(arena, start, "--help", error) : NULL;
    if (!help || !black_box_find_libraries(arena, start, description, error))
        return false;
    listing->times_have_units = strstr(help, "<float>s");

    /* A custom main may print lines of its own. It prints them before the help too, and so they can
     * be told from the names. */
    struct name_set help_lines = {0};
    for (char *rest = arena_text(arena, help); rest;)
        name_set_add(arena, &help_lines, strsep(&rest, "\n"));
    while (names) {
        const char *name = strsep(&names, "\n");
        if (*name && name_set_find(&help_lines, name) == NAME_ABSENT)
            ARENA_APPEND(arena, listing->cases, listing->count)->name = name;
    }
    if (!listing->count)
        return FAIL(error, "it lists no benchmark");
    const struct result *split = split_names(arena, listing, error);
    if (split)
        describe(arena, split, can_use_gpu(start, description) ? 0 : WM_ON_HOST, listing->cases,
                 description);
    return split;
}
