#include "harness/driver/ab/sides.h"

#include "harness/driver/loop/record.h"

#include <fnmatch.h>
#include <libgen.h>
#include <string.h>
#include <strings.h>

/* The forms in which builds write their commit into files. A bare tag is not among them, since it
 * could as well be part of a path. */
static const char *const *commit_names(struct arena *arena, const struct revision *revision)
{
    const char *const *const questions[] = {
        WORDS("describe", "--tags"), WORDS("describe"), WORDS("rev-parse", "HEAD"),
        WORDS("rev-parse", "--short=12", "HEAD"), WORDS("rev-parse", "--short", "HEAD")};
    const char *start = arena_text_n(arena, revision->commit, 7);
    const char *const *names = NULL;
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        struct error ignored;
        const char *name = git_output(arena, revision->source, questions[i], &ignored);
        if (name && strstr(name, start))
            names = words_join(arena, names, WORDS(name));
    }
    return names;
}

/* Other programs in the folder are left from calls with another -b, and may be out of date. */
static void keep_selected_programs(struct arena *arena, struct side_source *side)
{
    struct name_set selected = {0};
    for (const char *const *program = side->revision.programs; *program; program++) {
        const char *path = real_path(arena, path_in(arena, side->revision.folder, *program));
        name_set_add(arena, &selected, path ? path : "");
    }
    struct catalogue *catalogue = &side->catalogue;
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->count; i++)
        if (name_set_find(&selected, catalogue->programs[i].start.path) != NAME_ABSENT)
            catalogue->programs[kept++] = catalogue->programs[i];
    catalogue->count = kept;
}

static bool build_revision(struct arena *arena, const struct build_recipe *recipe,
                           struct side_source *side, struct error *error)
{
    struct revision *revision = &side->revision;
    if (!revision_make(arena, recipe, revision, error))
        return false;
    size_t place_count = 0;
    while (revision->places[place_count])
        place_count++;
    if (!catalogue_find(arena, revision->places, place_count, &side->catalogue, error)) {
        revision->is_broken = true;
        return !revision->programs && !recipe->scripts &&
               FAIL(error, "it has no meson.build or CMakeLists.txt, and no benchmark script; with "
                           "another build "
                           "system, build both sides and name the two folders");
    }
    if (revision->programs) {
        keep_selected_programs(arena, side);
        side->build = build_folder_around(arena, revision->folder);
    }
    /* Without an environment of its own, a script must not import a copy that is installed. */
    catalogue_use_python(&side->catalogue, revision->python,
                         revision->python ? NULL : revision->source);
    side->origin =
        (struct build_origin){revision->folder, revision->source, commit_names(arena, revision)};
    return side->catalogue.count || FAIL(error, "the selected programs hold no benchmarks");
}

bool side_resolve(struct arena *arena, const struct operand *operand,
                  const struct build_recipe *recipe, struct side_source *side, struct error *error)
{
    *side = (struct side_source){
        .label = operand->label,
        .revision = {.commit = operand->commit, .is_working_tree = operand->is_working_tree}};
    if (operand->commit)
        return build_revision(arena, recipe, side, error) ||
               FAIL_WITHIN(error, strchr(side->label, ' ') ? "%s" : "revision %s", side->label);
    side->is_one_program = !folder_holds(arena, operand->path, ".");
    const char *real = real_path(arena, operand->path);
    side->folder = real && side->is_one_program ? dirname(arena_text(arena, real)) : real;
    side->build = build_folder_around(arena, operand->path);
    side->origin = (struct build_origin){side->build.path, side->build.source, NULL};
    return catalogue_find(arena, &operand->path, 1, &side->catalogue, error);
}

static bool check_is_current(struct arena *arena, struct side_source *side, struct error *error)
{
    const char **programs = ARENA_NEW(arena, const char *, side->catalogue.count + 1);
    for (size_t i = 0; i < side->catalogue.count; i++)
        programs[i] = side->catalogue.programs[i].start.path;
    side->is_current = !side->revision.commit && !side->is_one_program && side->build.source;
    if (side->is_current && !build_folder_is_current(arena, &side->build, programs, error))
        return side->is_current = false;
    return true;
}

static void note_revisions(struct loop *loop, struct side_source *const sides[2])
{
    struct arena *arena = loop->arena;
    const struct revision *ref = &sides[REF]->revision;
    const struct revision *cmp = &sides[CMP]->revision;
    if (!cmp->commit)
        return;
    const char *repository = cmp->cache.repository;
    const char *head = NULL;
    struct error ignored;
    if (ref->commit &&
        !git_output(arena, repository,
                    WORDS("merge-base", "--is-ancestor", ref->commit, cmp->commit), &ignored))
        loop_note(loop,
                  "%s is not an ancestor of %s, so its own commits count too. To time only what %s "
                  "adds, write %s...%s.",
                  sides[REF]->label, sides[CMP]->label, sides[CMP]->label, sides[REF]->label,
                  sides[CMP]->label);
    if (!cmp->is_working_tree && revision_resolve(arena, repository, "HEAD", &head, &ignored) &&
        head && !strcmp(head, cmp->commit) && git_has_changes(repository))
        loop_note(
            loop,
            "Uncommitted changes are in neither side; give one operand or none to time them.");
}

bool sides_check_builds(struct loop *loop, struct side_source *const sides[2], struct error *error)
{
    const struct build_folder *ref = &sides[REF]->build;
    const struct build_folder *cmp = &sides[CMP]->build;
    /* A program that is named is taken as it is. */
    if (!sides[REF]->is_one_program && !sides[CMP]->is_one_program && ref->type && cmp->type &&
        strcasecmp(ref->type, cmp->type) != 0)
        return FAIL(error,
                    "the sides are of different build types: %s is '%s' and %s is '%s'; configure "
                    "them alike, or leave "
                    "out the operands to have both built",
                    sides[REF]->label, ref->type, sides[CMP]->label, cmp->type);
    if (!check_is_current(loop->arena, sides[CMP], error))
        return false;
    /* Of two folders that are built from one checkout, the reference is meant to be the older. */
    const bool may_be_older = !sides[CMP]->revision.commit && ref->source && cmp->source &&
                              !strcmp(ref->source, cmp->source);
    struct error older;
    if (!check_is_current(loop->arena, sides[REF], may_be_older ? &older : error) && !may_be_older)
        return false;
    /* Where both sides lie in one build folder, only each side's own subfolder is compared. */
    for (int side = REF; side <= CMP; side++)
        if (sides[REF]->folder && sides[CMP]->folder && !strcmp(ref->path, cmp->path))
            sides[side]->origin.folder = sides[side]->folder;
    note_revisions(loop, sides);
    return true;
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
    /* Two interpreters may give one script different libraries. */
    for (size_t i = 0; same && i < sides[CMP]->catalogue.count; i++)
        same = !sides[CMP]->catalogue.programs[i].start.kind->is_script;
    if (same)
        loop_note(loop, "Both sides are the same build.");
    for (const struct code_on_disk *file = cmp->files; !same && file < cmp->files + cmp->count;
         file++)
        if (!fnmatch("lib*.so*", file->name, 0) && fnmatch("/usr/*", file->path, 0) &&
            !strstr(file->path, "/site-packages/") && find_file(ref, file->path))
            loop_note(loop, "Both sides load the library %s.", file->path);
}

bool sides_check_code(struct loop *loop, struct side_source *const sides[2], struct error *error)
{
    for (int side = REF; side <= CMP; side++)
        if (!catalogue_libraries_are_own(&sides[side]->catalogue, error))
            return FAIL_WITHIN(error, side == REF ? "the reference" : "the candidate");
    const char *ref = sides[REF]->revision.commit;
    const char *cmp = sides[CMP]->revision.commit;
    if (ref && cmp && !strcmp(ref, cmp) && !sides[CMP]->revision.uncommitted)
        loop_note(loop, "Both sides are the same commit, %.12s.", cmp);
    else
        note_shared_files(loop, sides);
    return true;
}

void side_record_commit(struct arena *arena, const struct side_source *side, struct result *result)
{
    result->commit = side->revision.commit;
    result->uncommitted = side->revision.uncommitted;
    if (!result->commit)
        record_commit(arena, result, side->is_current ? side->build.source : NULL);
}
