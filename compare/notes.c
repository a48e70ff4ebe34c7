#include "compare/notes.h"

#include "results/text/units.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NOTES = 40, LONGEST_NOTE = 1024 };
/* Between two runs on one machine, the timer's step and the clock differ by less than these. */
#define STEP_FACTOR 5.0
#define CLOCK_FACTOR 1.03

void add_note(struct arena *arena, struct comparison *comparison, const char *format, ...)
{
    char note[LONGEST_NOTE] = "There are more notes than are shown.";
    va_list arguments;
    va_start(arguments, format);
    if (comparison->note_count < MOST_NOTES)
        vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < comparison->note_count; i++)
        if (!strcmp(comparison->notes[i], note))
            return;
    *ARENA_APPEND(arena, comparison->notes, comparison->note_count) = arena_text(arena, note);
}

static bool differ(const char *ref, const char *cmp)
{
    return ref && cmp && strcmp(ref, cmp) != 0;
}

static void note_difference(struct arena *arena, struct comparison *comparison, const char *what,
                            const char *ref, const char *cmp)
{
    if (differ(ref, cmp))
        add_note(arena, comparison, "Different %s: %s vs. %s", what, ref, cmp);
}

static void note_partial(struct arena *arena, struct comparison *comparison,
                         const struct result *result, bool sides_together)
{
    const char *source = result->source ? result->source : "this run";
    if (result->shard.count > 1)
        add_note(arena, comparison,
                 "Only shard %u of %u is in %s, not a whole run; join the shards with warpmark "
                 "merge.",
                 result->shard.index, result->shard.count, source);
    if (result->reference && !sides_together)
        add_note(arena, comparison, "Of the two sides in %s, only Cmp is used.", source);
}

/* Google Benchmark's rows are on no device, but its file may name one. */
static const char *google_gpu(const struct result *result)
{
    return result->from_google && result->device_count ? result->devices[0].name : NULL;
}

static void note_files(struct arena *arena, struct comparison *comparison,
                       const struct result_pair *files)
{
    bool sides_together = files->ref == files->cmp->reference;
    for (size_t i = 0; i < files->ref->note_count; i++)
        add_note(arena, comparison, "%s", files->ref->notes[i]);
    for (size_t i = 0; i < files->cmp->note_count; i++)
        add_note(arena, comparison, "%s", files->cmp->notes[i]);
    if (!sides_together)
        note_partial(arena, comparison, files->ref, false);
    note_partial(arena, comparison, files->cmp, sides_together);
    note_difference(arena, comparison, "host", files->ref->host, files->cmp->host);
    note_difference(arena, comparison, "build type", files->ref->build_type,
                    files->cmp->build_type);
    note_difference(arena, comparison, "CPU scaling", files->ref->cpu_scaling,
                    files->cmp->cpu_scaling);
    note_difference(arena, comparison, "GPU", google_gpu(files->ref), google_gpu(files->cmp));
    note_difference(arena, comparison, "driver", files->ref->driver, files->cmp->driver);
    note_difference(arena, comparison, "cache mode", files->ref->cache_mode,
                    files->cmp->cache_mode);
}

static void note_builds(struct arena *arena, struct comparison *comparison,
                        const struct compared_table *table)
{
    const struct result_build *ref = &table->ref->build;
    const struct result_build *cmp = &table->cmp->build;

    note_difference(arena, comparison, "compiler", ref->compiler, cmp->compiler);
    note_difference(arena, comparison, "build type", ref->type, cmp->type);
    note_difference(arena, comparison, "compiler flags", ref->flags, cmp->flags);
    note_difference(arena, comparison, "CCCL", ref->cccl, cmp->cccl);
    if (!differ(ref->cccl, cmp->cccl))
        note_difference(arena, comparison, "CCCL source", ref->cccl_source, cmp->cccl_source);
    /* Only warpmark's files record where the result ends up. They are the ones that name a
     * compiler. */
    if (ref->compiler && cmp->compiler && table->ref_device && table->cmp_device &&
        table->ref->result_on_host != table->cmp->result_on_host)
        add_note(arena, comparison, "%s: only %s ends with its result on the host.", table->title,
                 table->ref->result_on_host ? "Ref" : "Cmp");
}

static bool are_apart(double one, double other, double factor)
{
    return one > factor * other || other > factor * one;
}

/* Only the first row of a table whose sides were timed differently gets a note. */
static void note_methods(struct arena *arena, struct comparison *comparison,
                         const struct compared_table *table)
{
    const char *title = table->title;
    double clocks[2] = {0, 0};
    double clocked = 0;
    bool noted = false;
    for (const struct compared_row *row = table->rows; row < table->rows + table->row_count;
         row++) {
        if (!row->ref.row || !row->cmp.row)
            continue;
        const double rates[] = {row_value(row->ref.row, METRIC(CLOCK_RATE)),
                                row_value(row->cmp.row, METRIC(CLOCK_RATE))};
        if (rates[0] > 0 && rates[1] > 0) {
            clocks[0] += rates[0];
            clocks[1] += rates[1];
            clocked++;
        }
        const struct timing_method *ref = &row->ref.row->method;
        const struct timing_method *cmp = &row->cmp.row->method;
        if (noted || !ref->processes || !cmp->processes || !table->ref_device || !table->cmp_device)
            continue;
        noted = true;
        if (ref->held != cmp->held)
            add_note(arena, comparison, "%s: only %s was timed behind a held stream, as at %s.",
                     title, ref->held ? "Ref" : "Cmp", row_label(arena, row->named));
        else if (differ(ref->cache_mode, cmp->cache_mode))
            note_difference(arena, comparison, "cache mode", ref->cache_mode, cmp->cache_mode);
        else if (are_apart(ref->timer_step, cmp->timer_step, STEP_FACTOR))
            note_difference(arena, comparison, "timer step",
                            format_duration(arena, ref->timer_step),
                            format_duration(arena, cmp->timer_step));
        else
            noted = false;
    }
    if (are_apart(clocks[0], clocks[1], CLOCK_FACTOR))
        add_note(arena, comparison, "%s: different SM clock: %.0f MHz vs. %.0f MHz", title,
                 1e-6 * clocks[0] / clocked, 1e-6 * clocks[1] / clocked);
}

static const char *uuid_of(const struct result_row *row, const struct result_device *device)
{
    return row->gpu_uuid || !device ? row->gpu_uuid : device->uuid;
}

static bool compare_devices(struct arena *arena, struct comparison *comparison,
                            const struct compared_table *table, const struct compared_row *row,
                            struct error *error)
{
    const char *ref = table->ref_device ? table->ref_device->name : "CPU";
    const char *cmp = table->cmp_device ? table->cmp_device->name : "CPU";
    /* A host benchmark that --pair sets against a GPU one is no mistake. */
    bool host_against_gpu =
        !table->ref_device != !table->cmp_device && differ(table->ref->name, table->cmp->name);
    if (differ(ref, cmp) && !comparison->options->ignore_devices && !host_against_gpu)
        return FAIL(error, "%s ran on different models, %s and %s; --ignore-devices compares them",
                    table->title, ref, cmp);
    note_difference(arena, comparison, "device model", ref, cmp);
    note_difference(arena, comparison, "physical GPU", uuid_of(row->ref.row, table->ref_device),
                    uuid_of(row->cmp.row, table->cmp_device));
    if (!table->ref_device && !table->cmp_device)
        note_difference(arena, comparison, "CPU", table->files->ref->cpu, table->files->cmp->cpu);
    return true;
}

/* No two runs agree to the last digit, so one is a copy of the other, in whatever format or store.
 */
static void note_copies(struct arena *arena, struct comparison *comparison)
{
    struct likeness {
        bool equal, unequal;
    } *files = ARENA_NEW(arena, struct likeness, comparison->file_count);
    for (const struct compared_table *table = comparison->tables;
         table < comparison->tables + comparison->table_count; table++) {
        struct likeness *own = &files[table->files - comparison->files];
        for (const struct compared_row *row = table->rows; row < table->rows + table->row_count;
             row++) {
            if (!row->ref.row || !row->cmp.row)
                continue;
            const double gap =
                fabs(row_timing(row->ref.row)->mean - row_timing(row->cmp.row)->mean);
            own->equal |= gap == 0;
            own->unequal |= gap > 0;
        }
    }
    for (size_t i = 0; i < comparison->file_count; i++) {
        const struct result_pair *pair = &comparison->files[i];
        if (files[i].equal && !files[i].unequal && pair->ref != pair->cmp->reference)
            add_note(arena, comparison, "Both sides are the same run: %s has exactly Ref's times.",
                     pair->cmp->source);
    }
}

bool compare_environments(struct arena *arena, struct comparison *comparison, struct error *error)
{
    for (size_t i = 0; i < comparison->file_count; i++)
        note_files(arena, comparison, &comparison->files[i]);
    note_copies(arena, comparison);
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        if (!table->ref || !table->cmp)
            continue;
        note_builds(arena, comparison, table);
        note_methods(arena, comparison, table);
        for (size_t k = 0; k < table->row_count; k++) {
            const struct compared_row *row = &table->rows[k];
            if (row->ref.row && row->cmp.row &&
                !compare_devices(arena, comparison, table, row, error))
                return false;
        }
    }
    return true;
}
