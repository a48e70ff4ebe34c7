#include "harness/driver/project/revision.h"

#include "harness/driver/code/hash.h"
#include "harness/driver/process/child.h"
#include "harness/driver/project/checkout.h"
#include "harness/driver/project/configure.h"
#include "harness/driver/project/inputs.h"
#include "harness/driver/project/ninja.h"
#include "harness/driver/project/targets.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct builder {
    struct arena *arena;
    const struct build_recipe *recipe;
    struct revision *revision;
    const char *root;   /* of the repository */
    const char *prefix; /* the working directory's path from there */
    struct checkout_state files;
    struct tool_progress shown;
    struct error *error;
};

/* A state file beside the build folder holds one number, which is 0 until it is written. */
static const char *state_path(const struct builder *builder, const char *name)
{
    return arena_format(builder->arena, "%s.%s", builder->revision->folder, name);
}

static uint64_t read_state(const struct builder *builder, const char *name)
{
    const char *text = file_text(builder->arena, state_path(builder, name));
    return text ? strtoull(text, NULL, 16) : 0;
}

static bool write_state(const struct builder *builder, const char *name, uint64_t number)
{
    return file_write(state_path(builder, name), hash_digits(builder->arena, number),
                      builder->error);
}

/* Each set of options has a folder. Its name is the same for every commit, so that a compiler cache
 * finds equal commands. */
static const char *name_build_folder(const struct builder *builder, const char *project)
{
    const struct revision *revision = builder->revision;
    uint64_t hash =
        hash_text(0, project + (builder->recipe->dependency ? 0 : strlen(revision->source)));
    for (const char *const *option = builder->recipe->configure_options; option && *option;
         option++)
        hash = hash_text(hash, *option);
    const char *front = front_end_folder(builder->arena);
    hash = hash_text(hash, front ? front : "");
    return arena_format(builder->arena, "%s/build-%s", revision->home,
                        hash_digits(builder->arena, hash));
}

static const char *const *configure_options(const struct builder *builder)
{
    struct arena *arena = builder->arena;
    const char *const *options = NULL;
    for (const char *const *given = builder->recipe->configure_options; given && *given; given++) {
        const char *place =
            builder->recipe->dependency ? strstr(*given, CHECKOUT_PLACEHOLDER) : NULL;
        options = words_join(arena, options,
                             WORDS(place ? arena_format(arena, "%.*s%s%s", (int)(place - *given),
                                                        *given, builder->revision->source,
                                                        place + strlen(CHECKOUT_PLACEHOLDER))
                                         : *given));
    }
    return options;
}

/* Configuring may read or copy any file without telling Ninja, so this hashes every file that is
 * not compiled. Compiled files are left to Ninja, so that the usual edit costs one compilation. The
 * result is never 0. */
static uint64_t hash_layout(const struct builder *builder)
{
    struct name_set compiled = {0};
    ninja_add_real_compiled_files(builder->arena, builder->revision->folder, &compiled);
    uint64_t hash = builder->files.layout;
    for (size_t i = 0; i < builder->files.source_count; i++)
        if (name_set_find(&compiled, builder->files.sources[i].path) == NAME_ABSENT)
            hash += builder->files.sources[i].hash;
    return hash | 1;
}

/* Ninja would notice an edited build file by itself, but keep the old defaults of its options. */
static bool configure(const struct builder *builder, const struct build_inputs *inputs)
{
    const struct build_recipe *recipe = builder->recipe;
    struct revision *revision = builder->revision;
    const bool is_sound = folder_holds(builder->arena, revision->folder, "build.ninja") &&
                          inputs_are_unchanged(inputs);
    if (interrupted())
        return FAIL(builder->error, "interrupted");
    if (!is_sound &&
        !(write_state(builder, "layout", 0) && file_remove(inputs->record, builder->error) &&
          file_remove(revision->folder, builder->error)))
        return false;
    revision->configured_on = read_state(builder, "invocation");
    const uint64_t layout = hash_layout(builder);
    if (read_state(builder, "layout") == layout &&
        (!recipe->configure_anew || revision->configured_on == recipe->invocation_id))
        return true;
    revision->configured_on = recipe->invocation_id;
    return write_state(builder, "layout", 0) &&
           project_configure(builder->arena, inputs->project, revision->folder, inputs->options,
                             &builder->shown, builder->error) &&
           write_state(builder, "invocation", recipe->invocation_id) &&
           write_state(builder, "layout", layout);
}

/* Some releases of Meson do not learn which headers a .cu file includes, so its object would
 * outlive an edit to one of them. */
static bool remove_untracked_objects(const struct builder *builder)
{
    struct arena *arena = builder->arena;
    const char *folder = builder->revision->folder;
    const uint64_t included = builder->files.headers ^ builder->files.layout;
    if (read_state(builder, "headers") == included)
        return true;
    for (const char *const *object =
             ninja_tool(arena, folder, "targets", WORDS("rule", "cuda_COMPILER"));
         *object; object++) {
        const char *path = path_in(arena, folder, *object);
        const char *known =
            access(path, F_OK) ? NULL : *ninja_tool(arena, folder, "deps", WORDS(*object));
        if (known && strstr(known, "#deps 0,") && !file_remove(path, builder->error))
            return false;
    }
    return write_state(builder, "headers", included);
}

static bool build_project(const struct builder *builder, const char *project)
{
    struct arena *arena = builder->arena;
    struct revision *revision = builder->revision;
    revision->folder = name_build_folder(builder, project);
    const struct build_inputs inputs = {arena,          state_path(builder, "inputs"),
                                        revision->home, revision->folder,
                                        project,        configure_options(builder)};
    struct benchmark_targets targets;
    /* A -b may match on the other side alone, where a benchmark was added or removed. */
    if (!configure(builder, &inputs) ||
        !targets_find(arena, revision->folder, builder->recipe->selection, false, &targets,
                      builder->error) ||
        !remove_untracked_objects(builder))
        return false;
    revision->programs = targets_programs(arena, &targets);
    revision->places = words_join(arena, WORDS(revision->folder), NULL);
    /* This removes what the project no longer makes. */
    ninja_tool(arena, revision->folder, "cleandead", NULL);
    /* With a record from the start, a first build that is stopped can go on later. */
    if (access(inputs.record, F_OK) != 0 &&
        !inputs_record(&inputs, revision->programs, builder->error))
        return false;
    const bool built =
        targets_build(arena, revision->folder, &targets, &builder->shown, builder->error);
    struct error later;
    struct error *error = built ? builder->error : &later;
    if (!inputs_record(&inputs, revision->programs, error) ||
        !write_state(builder, "layout", hash_layout(builder)) || !built)
        return false;
    if (builder->recipe->wants_identity)
        revision->identity = builder->files.all + inputs_portable_hash(&inputs, revision->programs);
    return true;
}

/* Under --dependency the scripts are the user's own, as they stand. */
static bool prepare_scripts(const struct builder *builder)
{
    struct arena *arena = builder->arena;
    const struct build_recipe *recipe = builder->recipe;
    struct revision *revision = builder->revision;
    revision->folder = revision->source;
    const char *here = recipe->dependency ? "." : path_in(arena, revision->source, builder->prefix);
    for (const char *const *place = recipe->scripts ? recipe->scripts : WORDS("."); *place; place++)
        revision->places = words_join(arena, revision->places, WORDS(path_in(arena, here, *place)));
    if (!recipe->environment.command)
        return true;
    revision->python =
        python_environment_make(arena, &recipe->environment, revision->home, revision->source,
                                builder->files.all, &builder->shown, builder->error);
    return revision->python;
}

static void set_build_variables(struct arena *arena, const struct revision *revision)
{
    /* With these, compiler caches take paths within any commit's folder to be the same. */
    setenv("CCACHE_BASEDIR", revision->home, 1);
    setenv("CCACHE_NOHASHDIR", "1", 1);
    setenv("SCCACHE_BASEDIRS", revision->home, 1);
    /* The working tree's modules get no commit, or each commit would link all of them again. */
    setenv("WARPMARK_COMMIT",
           arena_format(arena, "%.12s", revision->is_working_tree ? "" : revision->commit), 1);
    offer_own_packages(arena);
}

static bool build(struct builder *builder)
{
    struct arena *arena = builder->arena;
    const struct build_recipe *recipe = builder->recipe;
    struct revision *revision = builder->revision;
    const struct checkout checkout = {builder->root, revision->commit, revision->is_working_tree,
                                      revision->source};
    if (!checkout_update(arena, &checkout, &builder->files, builder->error))
        return false;
    revision->uncommitted = builder->files.uncommitted;
    set_build_variables(arena, revision);

    const char *project = NULL;
    const bool is_scripts = recipe->scripts || recipe->environment.command;
    if (!is_scripts && recipe->dependency && is_project(arena, "."))
        project = real_path(arena, ".");
    const bool built =
        (is_scripts || recipe->dependency ||
         project_find(arena, revision->source, builder->prefix, &project, builder->error)) &&
        (project ? build_project(builder, project) : prepare_scripts(builder));
    revision->is_broken = !built && !interrupted();
    return built;
}

/* A working tree's folder gets a name as long as a commit's. Paths that a build embeds then have
 * the same length on both sides, so the code around them keeps its addresses. */
static const char *name_home(struct arena *arena, const struct revision *revision,
                             const char *git_folder)
{
    if (!revision->is_working_tree)
        return revision->commit;
    static const char start[] = "working-tree-";
    return arena_format(arena, "%s%0*jx", start, (int)(strlen(revision->commit) - strlen(start)),
                        (uintmax_t)hash_text(0, basename(git_folder)));
}

bool revision_make(struct arena *arena, const struct build_recipe *recipe,
                   struct revision *revision, struct error *error)
{
    const char *repository = recipe->dependency;
    *revision = (struct revision){
        .commit = revision->commit, .is_working_tree = revision->is_working_tree, .hold = -1};
    const char *git_folder = git_path(arena, repository, "--git-dir", error);
    const char *prefix = git_output(arena, repository, WORDS("rev-parse", "--show-prefix"), error);
    if (!git_folder || !prefix || !cache_open(arena, repository, &revision->cache, error))
        return false;
    struct error is_bare;
    const char *root = git_path(arena, repository, "--show-toplevel", &is_bare);
    revision->home = path_in(arena, revision->cache.folder, name_home(arena, revision, git_folder));
    revision->hold = cache_hold(revision->home, error);
    if (revision->hold < 0)
        return false;
    /* The cache may be a link to another disk. */
    revision->home = real_path(arena, revision->home);
    revision->source = path_in(arena, revision->home, "source");

    const char *label = revision->is_working_tree
                            ? "building the working tree"
                            : arena_format(arena, "building %.12s", revision->commit);
    struct builder builder = {
        arena, recipe, revision, root ? root : git_folder, prefix, {0}, {recipe->progress, label},
        error};
    /* Shards on a cluster build at once. */
    int lock = open(path_in(arena, revision->home, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    bool built = lock >= 0 && flock(lock, LOCK_EX) == 0
                     ? build(&builder)
                     : FAIL(error, "cannot lock %s: %s", revision->home, strerror(errno));
    if (lock >= 0)
        close(lock);
    return built;
}

void revision_release(struct revision *revision)
{
    if (!revision->home || revision->hold < 0)
        return;
    close(revision->hold);
    revision->hold = -1;
}
