#include "harness/driver/plan/catalogue.h"

#include "harness/driver/code/fingerprint.h"
#include "harness/driver/process/loader.h"
#include "harness/driver/process/locations.h"
#include "results/support/selection.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *file_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool is_named(const char *path, const char *pattern)
{
    return fnmatch(pattern, file_name(path), FNM_PERIOD) == 0;
}

static bool add_program(struct arena *arena, const char *path, const struct program_kind *kind,
                        struct catalogue *catalogue, struct error *error)
{
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return FAIL(error, "%s: %s", path, strerror(errno));
    const char *name = file_name(path);
    size_t length = strlen(name) - (is_named(path, "?*.so") ? strlen(".so") : 0);
    *ARENA_APPEND(arena, catalogue->programs, catalogue->count) =
        (struct program){.name = arena_text_n(arena, name, length),
                         .start = {.kind = kind, .path = arena_text(arena, absolute)}};
    return true;
}

static bool add_found(struct arena *arena, const char *path, bool with_programs,
                      struct catalogue *catalogue, struct error *error)
{
    if (is_named(path, "*.bench.*.so"))
        return !with_programs || add_program(arena, path, &module_kind, catalogue, error);
    if (is_named(path, "*.so") || is_named(path, "*.so.[0-9]*")) {
        *ARENA_APPEND(arena, catalogue->libraries, catalogue->library_count) =
            arena_text(arena, path);
        return true;
    }
    const struct program_kind *kind =
        with_programs && !access(path, X_OK) ? program_kind_of(path) : NULL;
    return !kind || kind == &module_kind || add_program(arena, path, kind, catalogue, error);
}

/* Beside a program that was named, only libraries are looked for, and in no deeper folder. */
static bool search_folder(struct arena *arena, const char *folder, bool whole,
                          struct catalogue *catalogue, struct error *error)
{
    char *roots[] = {arena_text(arena, folder), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return FAIL(error, "%s: %s", folder, strerror(errno));
    bool added = true;
    for (FTSENT *entry = fts_read(walk); entry && added; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_D && entry->fts_level &&
            (!whole || !strcmp(entry->fts_name, ".git")))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR && whole)
            added = FAIL(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SL)
            added = add_found(arena, entry->fts_path, whole, catalogue, error);
    }
    fts_close(walk);
    return added;
}

static bool add_place(struct arena *arena, const char *place, struct catalogue *catalogue,
                      struct error *error)
{
    struct stat status;
    size_t before = catalogue->count;
    if (stat(place, &status) != 0)
        return FAIL(error, "%s: %s%s", place, strerror(errno),
                    strchr(place, '/') ? "" : " (choose a benchmark by name with -b)");
    /* Whatever is no executable is tried as a module, whose loading tells what is wrong with it. */
    const struct program_kind *kind = program_kind_of(place);
    if (!kind && S_ISREG(status.st_mode) && !access(place, X_OK) && !is_named(place, "*.so"))
        return FAIL(error,
                    "%s is no benchmark: it was built neither with warpmark nor with NVBench",
                    place);
    if (!S_ISDIR(status.st_mode))
        return add_program(arena, place, kind ? kind : &module_kind, catalogue, error) &&
               search_folder(arena, dirname(arena_text(arena, place)), false, catalogue, error);
    return search_folder(arena, place, true, catalogue, error) &&
           (catalogue->count > before || FAIL(error,
                                              "%s holds no *.bench.*.so and no NVBench executable; "
                                              "build some, as with `ninja all-benches`",
                                              place));
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct program *)left)->name, ((const struct program *)right)->name);
}

bool catalogue_find(struct arena *arena, const char *const *places, size_t place_count,
                    struct catalogue *catalogue, struct error *error)
{
    *catalogue = (struct catalogue){0};
    if (!place_count && !add_place(arena, own_benchmarks_folder(arena), catalogue, error))
        return false;
    for (size_t i = 0; i < place_count; i++)
        if (!add_place(arena, places[i], catalogue, error))
            return false;
    struct program *programs = catalogue->programs;
    if (catalogue->count > 1)
        qsort(programs, catalogue->count, sizeof *programs, compare_names);
    for (size_t i = 1; i < catalogue->count; i++)
        if (!compare_names(&programs[i - 1], &programs[i]))
            return FAIL(error, "two programs are named %s: %s and %s", programs[i].name,
                        programs[i - 1].start.path, programs[i].start.path);
    return true;
}

void catalogue_use_python(struct catalogue *catalogue, const char *python,
                          const char *import_folder)
{
    for (size_t i = 0; i < catalogue->count; i++) {
        struct program_start *start = &catalogue->programs[i].start;
        start->python = start->python ? start->python : python;
        start->python_path = start->python_path ? start->python_path : import_folder;
    }
}

bool catalogue_has_match(const struct catalogue *catalogue, const char *pattern)
{
    bool named = false;
    for (size_t i = 0; i < catalogue->count && !named; i++)
        named = whole_name_matches(pattern, catalogue->programs[i].name);
    return named;
}

bool catalogue_read_libraries(struct arena *arena, struct catalogue *catalogue, struct error *error)
{
    for (struct program *each = catalogue->programs; each < catalogue->programs + catalogue->count;
         each++) {
        struct loaded_libraries libraries;
        if (!loader_list_libraries(arena, each->start.path, &libraries, error) ||
            !program_add_libraries(arena, &catalogue->known, each, libraries.paths, libraries.count,
                                   error))
            return false;
    }
    return true;
}

bool catalogue_libraries_are_own(const struct catalogue *catalogue, struct error *error)
{
    for (size_t i = 0; i < catalogue->known.count; i++) {
        const struct code_on_disk *loaded = &catalogue->known.files[i];
        const char *own = NULL;
        bool is_own = false;
        for (size_t l = 0; l < catalogue->library_count && !is_own; l++) {
            uint64_t hash = 0;
            struct error unreadable;
            const char *path = catalogue->libraries[l];
            if (!strcmp(file_name(path), loaded->name) &&
                fingerprint_file(path, &hash, &unreadable)) {
                own = path;
                is_own = hash == loaded->hash;
            }
        }
        if (own && !is_own)
            return FAIL(error,
                        "the library %s is loaded in place of %s; see LD_LIBRARY_PATH, or link "
                        "with an rpath of $ORIGIN",
                        loaded->path, own);
    }
    return true;
}
