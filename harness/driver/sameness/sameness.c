#include "harness/driver/sameness/sameness.h"

#include "harness/driver/code/hash.h"
#include "harness/driver/process/libraries.h"
#include "harness/driver/project/ninja.h"
#include "harness/driver/sameness/reach.h"
#include "results/read.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What a file is to the build, which decides what a program must do to be affected by it. */
enum file_role {
    ROLE_COMPILED, /* its effect is in the code, unless the program compiles it again */
    ROLE_IGNORED,  /* documentation, build files, objects and other benchmarks */
    ROLE_SOURCE,   /* code that this build did not compile */
    ROLE_DATA,     /* anything else, libraries included */
};

struct file_pair {
    const char *paths[2];
    enum file_role role;
    bool is_compared, differs;
};

/* The files of both sides' build folders, or of their sources. */
struct file_tree {
    bool is_whole; /* no folder was unreadable */
    struct file_pair *files;
    size_t count;
};

struct library {
    const char *other; /* what it was last compared with */
    bool differs;
    struct reach reach;
};

struct build_pair {
    struct arena *arena;
    struct build_origin origins[2];
    struct name_set library_paths;
    struct library *libraries;
    size_t library_count;

    bool is_listed;           /* what follows is filled in when a program first needs it */
    struct name_set compiled; /* the real paths of what either side's compilers read */
    struct file_tree built, sources;
    /* What lies in the build folder may lead a program on, into the sources. */
    struct reach of_loadable, of_executables;
};

static const char *const ignored_files[] = {"*.o",
                                            "*.a",
                                            "*.d",
                                            "*.dwo",
                                            "*.bench.*.so",
                                            "*.cmake",
                                            "*/CMakeLists.txt",
                                            "*/CMakeCache.txt",
                                            "*/meson.build",
                                            "*/meson_options.txt",
                                            "*/meson.options",
                                            "*.ninja",
                                            "*/.ninja_*",
                                            "*/Makefile",
                                            "*.make",
                                            "*/compile_commands.json",
                                            "*/DartConfiguration.tcl",
                                            "*.policy",
                                            "*/.git[a-z]*",
                                            "*.p/*.symbols",
                                            NULL};

static bool is_bookkeeping(const char *path)
{
    /* A target's own folder also holds what is compiled to be loaded, such as PTX. */
    if (matches_any(path, WORDS("*/CMakeFiles/*.dir/*")))
        return matches_any(path, WORDS("*.txt", "*.ts", "*.internal", "*.rsp"));
    return matches_any(path, WORDS("*/CMakeFiles/*", "*/meson-info/*", "*/meson-logs/*",
                                   "*/meson-private/*", "*/meson-uninstalled/*",
                                   "*/_deps/*-subbuild/*", "*/.cmake/api/*"));
}

static bool hash_data(const struct build_origin *origin, const char *path, uint64_t *hash)
{
    char *bytes = NULL;
    size_t size = 0;
    struct error ignored;
    const bool is_read = read_text_file(path, &bytes, &size, &ignored);
    *hash = is_read ? add_masked(0, origin, bytes, size) : 0;
    free(bytes);
    return is_read;
}

static bool files_differ(const struct build_pair *builds, const char *ref, const char *cmp)
{
    const char *paths[] = {real_path(builds->arena, ref), real_path(builds->arena, cmp)};
    if (!paths[0] || !paths[1])
        return true;
    uint64_t hashes[2];
    struct error ignored;
    if (!strcmp(paths[0], paths[1]) ||
        (hash_file(paths[0], &hashes[0], &ignored) && hash_file(paths[1], &hashes[1], &ignored) &&
         hashes[0] == hashes[1]))
        return false;
    for (int side = 0; side < 2; side++)
        if (!hash_host_code(&builds->origins[side], paths[side], &hashes[side]) &&
            !hash_data(&builds->origins[side], paths[side], &hashes[side]))
            return true;
    return hashes[0] != hashes[1];
}

static bool was_compiled(const struct build_pair *builds, const char *path)
{
    const char *real = real_path(builds->arena, path);
    return real && name_set_find(&builds->compiled, real) != NAME_ABSENT;
}

static enum file_role role_of(const struct build_pair *builds, const char *name,
                              const char *const paths[2])
{
    const char *rooted = arena_format(builds->arena, "/%s", name);
    if (was_compiled(builds, paths[0]) || was_compiled(builds, paths[1]))
        return ROLE_COMPILED;
    if (is_documentation(name) || matches_any(rooted, ignored_files) || is_bookkeeping(rooted) ||
        (!access(paths[1], X_OK) && program_kind_of(paths[1])))
        return ROLE_IGNORED;
    return is_source_file(name) || is_header_file(name) ? ROLE_SOURCE : ROLE_DATA;
}

static void list_tree(struct build_pair *builds, struct file_tree *tree, const char *ref,
                      const char *cmp)
{
    struct arena *arena = builds->arena;
    tree->is_whole = !ref || !cmp || !strcmp(ref, cmp);
    if (tree->is_whole)
        return;
    struct name_set names = {0};
    tree->is_whole = list_files(arena, ref, &names) && list_files(arena, cmp, &names);
    const struct name_set outputs[] = {ninja_outputs(arena, ref), ninja_outputs(arena, cmp)};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.names[i];
        struct file_pair file = {.paths = {path_in(arena, ref, name), path_in(arena, cmp, name)}};
        /* An earlier call with another -b may have built more on one side. */
        bool is_unbuilt = false;
        for (int side = 0; side < 2; side++)
            is_unbuilt |= name_set_find(&outputs[side], name) != NAME_ABSENT &&
                          access(file.paths[side], F_OK) != 0;
        file.role = is_unbuilt ? ROLE_IGNORED : role_of(builds, name, file.paths);
        *ARENA_APPEND(arena, tree->files, tree->count) = file;
    }
}

static bool pair_differs(const struct build_pair *builds, struct file_pair *file)
{
    if (!file->is_compared)
        file->differs = files_differ(builds, file->paths[0], file->paths[1]);
    file->is_compared = true;
    return file->differs;
}

/* All that a program and its libraries can reach together. */
struct whole_reach {
    const struct reach **parts;
    size_t count;
    bool opens_files, compiles;
};

static bool names_file(const struct whole_reach *reach, const struct file_pair *file)
{
    for (size_t i = 0; i < reach->count; i++)
        if (name_set_find(&reach->parts[i]->names, basename(file->paths[1])) != NAME_ABSENT)
            return true;
    return false;
}

/* `roles` has a bit for each role whose files count even where the program does not name them. The
 * name of a compiled file says nothing, since __FILE__ leaves it in the code. */
static bool reaches_a_difference(const struct build_pair *builds, const struct file_tree *tree,
                                 const struct whole_reach *reach, unsigned roles)
{
    for (struct file_pair *file = tree->files; file < tree->files + tree->count; file++)
        if ((roles >> file->role & 1 || (file->role != ROLE_COMPILED && names_file(reach, file))) &&
            pair_differs(builds, file))
            return true;
    return roles && !tree->is_whole;
}

static void add_reach(struct arena *arena, struct whole_reach *whole, const struct reach *part)
{
    *ARENA_APPEND(arena, whole->parts, whole->count) = arena_copy(arena, part, 1, sizeof *part);
    whole->opens_files |= part->opens_files;
    whole->compiles |= part->compiles;
}

static void list_trees(struct build_pair *builds)
{
    const struct build_origin *origins = builds->origins;
    for (int side = 0; side < 2; side++)
        ninja_add_real_compiled_files(builds->arena, origins[side].folder, &builds->compiled);
    list_tree(builds, &builds->built, origins[0].folder, origins[1].folder);
    list_tree(builds, &builds->sources, origins[0].source, origins[1].source);
    for (size_t i = 0; i < builds->built.count; i++) {
        const char *path = builds->built.files[i].paths[1];
        const bool is_executable =
            !access(path, X_OK) && !matches_any(basename(path), WORDS("*.so", "*.so.[0-9]*"));
        if (builds->built.files[i].role == ROLE_DATA)
            reach_add(builds->arena, &origins[1], path,
                      is_executable ? &builds->of_executables : &builds->of_loadable);
    }
    builds->is_listed = true;
}

/* The path of a compiled file is taken for __FILE__, from which a program may find its data. So may
 * a program that lies within its sources. Any other path into the sources may lead to any file. */
static unsigned roles_among_sources(const struct build_pair *builds,
                                    const struct whole_reach *reach)
{
    const unsigned all = 1 << ROLE_DATA | 1 << ROLE_SOURCE | 1 << ROLE_COMPILED;
    const unsigned nearby = reach->compiles ? all : 1 << ROLE_DATA;
    const struct build_origin *origin = &builds->origins[1];
    unsigned roles = origin->source && path_is_within(origin->folder, origin->source) ? nearby : 0;
    for (size_t i = 0; i < reach->count; i++)
        for (size_t k = 0; k < reach->parts[i]->paths.count; k++)
            roles |= was_compiled(builds, reach->parts[i]->paths.names[k]) ? nearby : all;
    return roles;
}

static bool loads_a_difference(struct build_pair *builds, struct whole_reach *reach)
{
    if (!reach->opens_files)
        return false;
    if (!builds->is_listed)
        list_trees(builds);
    add_reach(builds->arena, reach, &builds->of_loadable);
    if (reach->compiles)
        add_reach(builds->arena, reach, &builds->of_executables);
    const unsigned built_roles =
        1 << ROLE_DATA | 1 << ROLE_SOURCE | (unsigned)reach->compiles << ROLE_COMPILED;
    return reaches_a_difference(builds, &builds->built, reach, built_roles) ||
           reaches_a_difference(builds, &builds->sources, reach,
                                roles_among_sources(builds, reach));
}

/* Compares one file of code, and adds what it can reach. */
static bool code_is_same(struct build_pair *builds, const char *ref, const char *cmp,
                         struct whole_reach *whole)
{
    /* The GPU's driver is no part of either build, and may be missing. */
    if (!strchr(ref, '/') || !strchr(cmp, '/'))
        return !strcmp(ref, cmp) && matches_any(ref, WORDS("libcuda.so*", "libnvidia-*"));
    struct arena *arena = builds->arena;
    const size_t place = name_set_add(arena, &builds->library_paths, cmp);
    struct library *library = place < builds->library_count
                                  ? &builds->libraries[place]
                                  : ARENA_APPEND(arena, builds->libraries, builds->library_count);
    if (!library->other || strcmp(library->other, ref) != 0) {
        *library = (struct library){.other = ref, .differs = files_differ(builds, ref, cmp)};
        /* These open a file only when asked to, which shows in the caller's imports. */
        const bool is_runtime =
            matches_any(basename(cmp),
                        WORDS("libc.so*", "libstdc++.so*", "libgcc_s.so*", "ld-*", "libcuda.so*"));
        if (!library->differs && !is_runtime)
            reach_add(arena, &builds->origins[1], cmp, &library->reach);
    }
    add_reach(arena, whole, &library->reach);
    return !library->differs;
}

struct build_pair *build_pair_new(struct arena *arena, const struct build_origin *ref,
                                  const struct build_origin *cmp)
{
    struct build_pair *builds = ARENA_NEW(arena, struct build_pair, 1);
    *builds = (struct build_pair){.arena = arena, .origins = {*ref, *cmp}};
    return builds;
}

bool programs_are_same(struct build_pair *builds, const struct program *ref,
                       const struct program *cmp)
{
    struct loaded_libraries refs;
    struct loaded_libraries cmps;
    struct whole_reach reach = {0};
    struct error ignored;
    bool same = !ref->start.kind->is_script && !cmp->start.kind->is_script &&
                code_is_same(builds, ref->start.path, cmp->start.path, &reach) &&
                list_loaded_libraries(builds->arena, ref->start.path, &refs, &ignored) &&
                list_loaded_libraries(builds->arena, cmp->start.path, &cmps, &ignored) &&
                refs.count == cmps.count;
    for (size_t i = 0; same && i < refs.count; i++)
        same = code_is_same(builds, refs.paths[i], cmps.paths[i], &reach);
    return same && !loads_a_difference(builds, &reach);
}
