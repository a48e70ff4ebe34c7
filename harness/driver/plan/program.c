#include "harness/driver/plan/program.h"

#include "harness/driver/code/hash.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LOAD_SECONDS 60.0

static bool ask_worker(struct arena *arena, const struct program_start *start,
                       struct description *description, struct error *error)
{
    struct worker worker;
    struct message reply;
    if (!worker_start(&worker, start, true, error))
        return false;
    worker_send(&worker, &(struct request){.kind = REQUEST_DESCRIBE});
    const struct timeouts timeouts = {fmax(start->kind->listing_seconds, LOAD_SECONDS), INFINITY};
    enum answer answer = worker_await(&worker, timeouts, arena, &reply, error);
    worker_stop(&worker);
    if (answer == ANSWERED)
        return wire_decode(arena, reply, description_code, description) ||
               FAIL(error, "its description is damaged");
    if (answer != REFUSED)
        error_add_context(error, start->kind == &module_kind
                                     ? "not a warpmark module that can be loaded"
                                     : "it did not list its benchmarks");
    return false;
}

bool program_describe(struct arena *arena, struct program *program, struct error *error)
{
    if (program->description)
        return true;
    struct description *description = ARENA_NEW(arena, struct description, 1);
    const struct program_kind *kind = program->start.kind;
    if (!(kind->list ? kind->list : ask_worker)(arena, &program->start, description, error))
        return FAIL_WITHIN(error, "%s", program->start.path);
    program->description = description;
    return true;
}

static bool add_file(struct arena *arena, struct known_code *known, struct program *program,
                     const char *path, struct error *error)
{
    size_t place = name_set_find(&known->paths, path);
    if (place == NAME_ABSENT) {
        char real[PATH_MAX];
        struct code_on_disk file = {.name = basename(path)};
        if (!realpath(path, real) || stat(real, &file.status) != 0)
            return FAIL(error, "%s: %s", path, strerror(errno));
        if (!hash_file(real, &file.hash, error))
            return false;
        file.path = arena_text(arena, real);
        place = name_set_add(arena, &known->paths, path);
        *ARENA_APPEND(arena, known->files, known->count) = file;
    }
    *ARENA_APPEND(arena, program->files, program->file_count) = known->files[place];
    return true;
}

/* The code under test may lie in a library. System libraries are left out, as they differ even
 * between similar machines. */
bool program_add_libraries(struct arena *arena, struct known_code *known, struct program *program,
                           const char *const *paths, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (strchr(paths[i], '/') && fnmatch("/lib*/*", paths[i], 0) &&
            fnmatch("/usr/lib*/*", paths[i], 0) && fnmatch("/usr/local/cuda*/*", paths[i], 0) &&
            !add_file(arena, known, program, paths[i], error))
            return false;
    return true;
}

bool program_identify(struct arena *arena, struct known_code *known, struct program *program,
                      struct error *error)
{
    if (program->hash)
        return true;
    if (!add_file(arena, known, program, program->start.path, error) ||
        !program_describe(arena, program, error) ||
        !program_add_libraries(arena, known, program, program->description->libraries,
                               program->description->library_count, error))
        return false;
    uint64_t hash = 0;
    for (size_t i = 0; i < program->file_count; i++)
        hash = hash_bytes(hash, &program->files[i].hash, sizeof hash);
    program->hash = hash_digits(arena, hash);
    return true;
}

bool program_is_unchanged(const struct program *program, struct error *error)
{
    for (size_t i = 0; i < program->file_count; i++) {
        const struct code_on_disk *file = &program->files[i];
        struct stat now;
        uint64_t hash = 0;
        bool untouched = stat(file->path, &now) == 0 && now.st_ino == file->status.st_ino &&
                         now.st_ctim.tv_sec == file->status.st_ctim.tv_sec &&
                         now.st_ctim.tv_nsec == file->status.st_ctim.tv_nsec;
        if (!untouched && !(hash_file(file->path, &hash, error) && hash == file->hash))
            return FAIL(error, "%s was replaced while it was being measured", file->path);
    }
    return true;
}
