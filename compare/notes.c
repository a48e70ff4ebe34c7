#include "compare/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NOTES = 40, LONGEST_NOTE = 1024 };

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

static void note_files(struct arena *arena, struct comparison *comparison,
                       const struct result_pair *files)
{
    bool sides_together = files->ref == files->cmp->reference;
    for (size_t i = 0; sides_together && i < files->cmp->note_count; i++)
        add_note(arena, comparison, "%s", files->cmp->notes[i]);
    if (files->ref == files->cmp && !comparison->options->pair_count)
        add_note(arena, comparison, "Both sides are the same file.");
    if (!sides_together)
        note_partial(arena, comparison, files->ref, false);
    note_partial(arena, comparison, files->cmp, sides_together);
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
    note_difference(arena, comparison, "compiler flags", ref->flags, cmp->flags);
    note_difference(arena, comparison, "CCCL", ref->cccl, cmp->cccl);
    if (!differ(ref->cccl, cmp->cccl))
        note_difference(arena, comparison, "CCCL source", ref->cccl_source, cmp->cccl_source);
    /* Only our own files say, and those name their compiler. */
    if (ref->compiler && cmp->compiler && table->ref_device && table->cmp_device &&
        table->ref->result_on_host != table->cmp->result_on_host)
        add_note(arena, comparison, "%s: only %s ends with its result on the host.", table->title,
                 table->ref->result_on_host ? "Ref" : "Cmp");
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
    /* Whoever pairs a host benchmark with a GPU one by name means it. */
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

bool compare_environments(struct arena *arena, struct comparison *comparison, struct error *error)
{
    for (size_t i = 0; i < comparison->file_count; i++)
        note_files(arena, comparison, &comparison->files[i]);
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        if (!table->ref || !table->cmp)
            continue;
        note_builds(arena, comparison, table);
        for (size_t k = 0; k < table->row_count; k++) {
            const struct compared_row *row = &table->rows[k];
            if (row->ref.row && row->cmp.row &&
                !compare_devices(arena, comparison, table, row, error))
                return false;
        }
    }
    return true;
}
