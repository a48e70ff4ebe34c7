#include "harness/driver/ab/sides.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

static bool find_own_benchmark(struct arena *arena, const char *name, struct side_source *side)
{
    struct catalogue own;
    struct error none_built;
    if (!catalogue_find(arena, NULL, 0, &own, &none_built))
        return false;
    for (size_t i = 0; i < own.count; i++) {
        if (!strcmp(own.programs[i].name, name)) {
            *side = (struct side_source){.catalogue = {.programs = &own.programs[i], .count = 1},
                                         .is_one_program = true};
            return true;
        }
    }
    return false;
}

bool side_resolve(struct arena *arena, const char *operand, const struct build_recipe *recipe,
                  struct side_source *side, struct error *error)
{
    struct stat status;
    const char *commit = NULL;
    bool is_path = !recipe->dependency && stat(operand, &status) == 0;
    if (!is_path && find_own_benchmark(arena, operand, side))
        return true;
    if (!revision_resolve(arena, recipe->dependency, operand, &commit, error) && !is_path)
        return FAIL_WITHIN(error, "%s is no built benchmark, file or folder, and git cannot tell",
                           operand);
    if (is_path && commit)
        return FAIL(error, "%s is both a path and a git revision; write ./%s or %s^0", operand,
                    operand, operand);
    if (!is_path && !commit)
        return FAIL(error,
                    "%s is no built benchmark (see warpmark list), file, folder or git revision",
                    operand);

    if (commit && !revision_make(arena, commit, recipe, &side->revision, error))
        return FAIL_WITHIN(error, "revision %s", operand);
    side->is_one_program = is_path && !S_ISDIR(status.st_mode);
    return catalogue_find(arena, commit ? &side->revision.folder : &operand, 1, &side->catalogue,
                          error);
}

static const struct code_on_disk *find_file(const struct known_code *known, const char *path)
{
    for (size_t i = 0; i < known->count; i++)
        if (!strcmp(known->files[i].path, path))
            return &known->files[i];
    return NULL;
}

static void note_shared_files(struct loop *loop, struct side_source *const sides[2])
{
    const struct known_code *ref = &sides[REF]->catalogue.known;
    const struct known_code *cmp = &sides[CMP]->catalogue.known;
    bool same = ref->count == cmp->count;
    for (size_t i = 0; same && i < ref->count; i++)
        same = ref->files[i].hash == cmp->files[i].hash;
    if (same)
        loop_note(loop, "Both sides are the same build.");
    for (const struct code_on_disk *file = cmp->files; !same && file < cmp->files + cmp->count;
         file++)
        if (!fnmatch("lib*.so*", file->name, 0) && fnmatch("/usr/*", file->path, 0) &&
            find_file(ref, file->path))
            loop_note(loop, "Both sides load the library %s.", file->path);
}

bool sides_check(struct loop *loop, struct side_source *const sides[2], struct error *error)
{
    for (int side = REF; side <= CMP; side++)
        if (!catalogue_libraries_are_own(&sides[side]->catalogue, error))
            return FAIL_WITHIN(error, side == REF ? "the reference" : "the candidate");
    const char *ref = sides[REF]->revision.commit;
    const char *cmp = sides[CMP]->revision.commit;
    if (ref && cmp && !strcmp(ref, cmp))
        loop_note(loop, "Both sides are the same commit, %.12s.", cmp);
    else
        note_shared_files(loop, sides);
    if (cmp && revision_lacks_changes(cmp))
        loop_note(loop,
                  "Uncommitted changes are in neither side; name a build folder to time them.");
    return true;
}
