#include "harness/driver/plan/catalogue.h"

#include "harness/driver/code/hash.h"
#include "harness/driver/kind/script.h"
#include "harness/driver/process/libraries.h"
#include "harness/driver/process/locations.h"
#include "results/support/selection.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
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

/* Scripts in different folders often share a file name, so reduce/sum.py is named reduce.sum. */
static const char *name_of(struct arena *arena, const char *path)
{
    const bool has_suffix = is_named(path, "?*.so") || is_named(path, "?*.py");
    char *name = arena_text(arena, path + strspn(path, "./"));
    if (has_suffix)
        *strrchr(name, '.') = '\0';
    for (char *slash; (slash = strchr(name, '/'));)
        *slash = '.';
    return name;
}

/* `naming` is the end of the path that makes the program's name. */
static bool add_program(struct arena *arena, const char *path, const char *naming,
                        const struct program_kind *kind, struct catalogue *catalogue,
                        struct error *error)
{
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return FAIL(error, "%s: %s", path, strerror(errno));
    *ARENA_APPEND(arena, catalogue->programs, catalogue->count) =
        (struct program){.name = name_of(arena, naming),
                         .start = {.kind = kind, .path = arena_text(arena, absolute)}};
    return true;
}

/* What a folder is searched for, kept in the fts_number of its entry. */
enum search { FOR_LIBRARIES, FOR_BUILT_PROGRAMS, FOR_ALL_PROGRAMS };

static bool holds(const FTSENT *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder->fts_path, name);
    return access(path, F_OK) == 0;
}

/* Scripts in a build folder or a hidden folder belong to dependencies, and are skipped. */
static enum search search_within(const FTSENT *folder, enum search outer)
{
    const bool is_foreign = holds(folder, "build.ninja") || holds(folder, "CMakeCache.txt") ||
                            (folder->fts_level && folder->fts_name[0] == '.');
    return outer == FOR_ALL_PROGRAMS && is_foreign ? FOR_BUILT_PROGRAMS : outer;
}

static bool is_skipped(const FTSENT *folder)
{
    return !strcmp(folder->fts_name, ".git") || !strcmp(folder->fts_name, "site-packages") ||
           holds(folder, "pyvenv.cfg") || holds(folder, "conda-meta");
}

static bool add_found(struct arena *arena, const char *folder, const FTSENT *file,
                      struct catalogue *catalogue, struct error *error)
{
    const char *path = file->fts_path;
    const enum search search = file->fts_parent->fts_number;
    const struct program_kind *kind = NULL;
    if (is_named(path, "*.bench.*.so"))
        return search == FOR_LIBRARIES ||
               add_program(arena, path, file_name(path), &module_kind, catalogue, error);
    if (is_named(path, "*.so") || is_named(path, "*.so.[0-9]*"))
        *ARENA_APPEND(arena, catalogue->libraries, catalogue->library_count) =
            arena_text(arena, path);
    else if (is_named(path, "*.py") ? search == FOR_ALL_PROGRAMS
                                    : search != FOR_LIBRARIES && !access(path, X_OK))
        kind = program_kind_of(path);
    return !kind || kind == &module_kind ||
           add_program(arena, path, kind->is_script ? path + strlen(folder) : file_name(path), kind,
                       catalogue, error);
}

/* Beside a program that was named, only libraries are looked for, and in no deeper folder. */
static bool search_folder(struct arena *arena, const char *folder, enum search search,
                          struct catalogue *catalogue, struct error *error)
{
    char *roots[] = {arena_text(arena, folder), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return FAIL(error, "%s: %s", folder, strerror(errno));
    bool added = true;
    for (FTSENT *entry = fts_read(walk); entry && added; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_D && entry->fts_level &&
            (search == FOR_LIBRARIES || is_skipped(entry)))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_D)
            entry->fts_number =
                search_within(entry, entry->fts_level ? entry->fts_parent->fts_number : search);
        else if (entry->fts_info == FTS_DNR && search != FOR_LIBRARIES)
            added = FAIL(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SL)
            added = add_found(arena, folder, entry, catalogue, error);
    }
    fts_close(walk);
    return added;
}

static bool add_file(struct arena *arena, const char *path, bool by_path,
                     struct catalogue *catalogue, struct error *error)
{
    if (is_python_file(path))
        return add_program(arena, path, by_path ? path : file_name(path), &script_kind, catalogue,
                           error);
    const struct program_kind *kind = program_kind_of(path);
    if (!kind && !access(path, X_OK) && !is_named(path, "*.so"))
        return FAIL(error,
                    "%s is no benchmark: it is no Python script, and was built with none of "
                    "warpmark, NVBench and Google Benchmark",
                    path);
    /* Any other file is tried as a module, since the loader's error says what is wrong with it. */
    return add_program(arena, path, file_name(path), kind ? kind : &module_kind, catalogue,
                       error) &&
           search_folder(arena, dirname(arena_text(arena, path)), FOR_LIBRARIES, catalogue, error);
}

static bool add_place(struct arena *arena, const char *place, bool by_path,
                      struct catalogue *catalogue, struct error *error)
{
    struct stat status;
    size_t before = catalogue->count;
    if (stat(place, &status) != 0)
        return FAIL(error, "%s: %s%s", place, strerror(errno),
                    strchr(place, '/') ? "" : " (choose a benchmark by name with -b)");
    if (!S_ISDIR(status.st_mode))
        return add_file(arena, place, by_path, catalogue, error);
    return search_folder(arena, place, FOR_ALL_PROGRAMS, catalogue, error) &&
           (catalogue->count > before ||
            FAIL(error,
                 "%s holds no *.bench.*.so and no NVBench executable, Google Benchmark executable "
                 "or benchmark script; build its benchmarks first",
                 place));
}

static bool shares_its_name(const char *const *places, size_t count, const char *place)
{
    size_t named_so = 0;
    for (size_t i = 0; i < count; i++)
        named_so += !strcmp(file_name(places[i]), file_name(place));
    return named_so > 1;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct program *)left)->name, ((const struct program *)right)->name);
}

bool catalogue_find(struct arena *arena, const char *const *places, size_t place_count,
                    struct catalogue *catalogue, struct error *error)
{
    *catalogue = (struct catalogue){0};
    if (!place_count && !add_place(arena, own_benchmarks_folder(arena), false, catalogue, error))
        return false;
    for (size_t i = 0; i < place_count; i++)
        if (!add_place(arena, places[i], shares_its_name(places, place_count, places[i]), catalogue,
                       error))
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
        if (each->start.kind->is_script)
            continue;
        struct loaded_libraries libraries;
        if (!list_loaded_libraries(arena, each->start.path, &libraries, error) ||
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
        /* Installing a Python package may strip or patch the library that its build left here. */
        bool is_own = strstr(loaded->path, "/site-packages/");
        for (size_t l = 0; l < catalogue->library_count && !is_own; l++) {
            uint64_t hash = 0;
            struct error unreadable;
            const char *path = catalogue->libraries[l];
            if (!strcmp(file_name(path), loaded->name) && hash_file(path, &hash, &unreadable)) {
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
