#include "harness/driver/plan/catalogue.h"

#include "harness/driver/loop/worker.h"
#include "harness/driver/plan/fingerprint.h"
#include "harness/driver/plan/locations.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SUFFIX ".so"
#define LOAD_SECONDS 60.0

static bool add_module(struct arena *arena, const char *path, struct catalogue *catalogue,
                       struct error *error)
{
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return FAIL(error, "%s: %s", path, strerror(errno));
    const char *name = basename(path);
    size_t length = strlen(name);
    if (length > strlen(SUFFIX) && !strcmp(name + length - strlen(SUFFIX), SUFFIX))
        length -= strlen(SUFFIX);
    *ARENA_APPEND(arena, catalogue->modules, catalogue->count) = (struct module){
        .name = arena_text_n(arena, name, length), .path = arena_text(arena, absolute)};
    return true;
}

static bool search_folder(struct arena *arena, const char *folder, struct catalogue *catalogue,
                          struct error *error)
{
    char *roots[] = {arena_text(arena, folder), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return FAIL(error, "%s: %s", folder, strerror(errno));
    bool added = true;
    for (FTSENT *entry = fts_read(walk); entry && added; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_DNR)
            added = FAIL(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SL) &&
                 fnmatch("*.bench.*" SUFFIX, entry->fts_name, FNM_PERIOD) == 0)
            added = add_module(arena, entry->fts_path, catalogue, error);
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
    if (!S_ISDIR(status.st_mode))
        return add_module(arena, place, catalogue, error);
    if (!search_folder(arena, place, catalogue, error))
        return false;
    return catalogue->count > before ||
           FAIL(error, "%s holds no *.bench.*.so; build some, as with `ninja all-benches`", place);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct module *)left)->name, ((const struct module *)right)->name);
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
    struct module *modules = catalogue->modules;
    if (catalogue->count > 1)
        qsort(modules, catalogue->count, sizeof *modules, compare_names);
    for (size_t i = 1; i < catalogue->count; i++)
        if (!compare_names(&modules[i - 1], &modules[i]))
            return FAIL(error, "two modules are named %s: %s and %s", modules[i].name,
                        modules[i - 1].path, modules[i].path);
    return true;
}

/* The code under test may lie in a library. The system's own differ between like machines. */
static bool hash_libraries(struct arena *arena, struct module *module, struct error *error)
{
    for (size_t i = 0; i < module->description->library_count; i++) {
        const char *library = module->description->libraries[i];
        if (!fnmatch("/lib*/*", library, 0) || !fnmatch("/usr/lib*/*", library, 0))
            continue;
        const char *hash = fingerprint_file(arena, library);
        if (!hash)
            return FAIL(error, "%s: %s", library, strerror(errno));
        module->hash =
            fingerprint_digits(arena, fingerprint_text(fingerprint_text(0, module->hash), hash));
    }
    return true;
}

bool module_inspect(struct arena *arena, struct module *module, struct error *error)
{
    if (module->description)
        return true;
    module->hash = fingerprint_file(arena, module->path);
    if (!module->hash)
        return FAIL(error, "%s: %s", module->path, strerror(errno));

    struct job job = {.kind = JOB_DESCRIBE};
    struct worker worker = {0};
    struct answer_data data;
    snprintf(job.sides[0].module, sizeof job.sides[0].module, "%s", module->path);
    enum answer answer = worker_ask(&worker, &job, LOAD_SECONDS, arena, &data, error);
    worker_stop(&worker);
    if (answer != ANSWERED)
        return FAIL_WITHIN(error, "%s%s", module->path,
                           answer == REFUSED ? "" : ": not a warpmark module that can be loaded");
    module->description = (const struct module_description *)data.bytes;
    return hash_libraries(arena, module, error);
}
