#include "harness/driver/project/files.h"

#include "results/read.h"
#include "results/support/output.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool matches_any(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns;
}

bool is_source_file(const char *path)
{
    return matches_any(path, WORDS("*.c", "*.cc", "*.cpp", "*.cxx", "*.cu"));
}

bool is_header_file(const char *path)
{
    return matches_any(path, WORDS("*.h", "*.hh", "*.hpp", "*.hxx", "*.cuh", "*.inl", "*.inc"));
}

bool is_documentation(const char *path)
{
    return matches_any(basename(path), WORDS("*.md", "*.rst", "README*", "LICENSE*", "CHANGELOG*"));
}

const char *path_in(struct arena *arena, const char *folder, const char *path)
{
    return *path == '/' ? path : arena_format(arena, "%s/%s", folder, path);
}

const char *real_path(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? arena_text(arena, real) : NULL;
}

bool path_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return !strncmp(path, folder, length) && (path[length] == '/' || !path[length]);
}

bool folder_holds(struct arena *arena, const char *folder, const char *path)
{
    return access(path_in(arena, folder, path), F_OK) == 0;
}

char *file_text(struct arena *arena, const char *path)
{
    char *text = NULL;
    size_t length = 0;
    struct error ignored;
    char *copy = read_text_file(path, &text, &length, &ignored) ? arena_text(arena, text) : NULL;
    free(text);
    return copy;
}

bool file_write(const char *path, const char *text, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    fputs(text, output.stream);
    return output_commit(&output, error);
}

bool file_remove(const char *path, struct error *error)
{
    return remove_tree(path) || FAIL(error, "cannot remove %s: %s", path, strerror(errno));
}

bool list_files(struct arena *arena, const char *folder, struct name_set *paths)
{
    char *roots[] = {arena_text(arena, folder), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    bool whole = walk;
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        const char *path = entry->fts_path;
        whole &= entry->fts_info != FTS_DNR && entry->fts_info != FTS_ERR;
        if (!entry->fts_level)
            continue;
        if (!strcmp(entry->fts_name, ".git") ||
            (entry->fts_info == FTS_D && (folder_holds(arena, path, "CMakeCache.txt") ||
                                          folder_holds(arena, path, "meson-private"))))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            name_set_add(arena, paths, arena_text(arena, path + strlen(folder) + 1));
    }
    if (walk)
        fts_close(walk);
    return whole;
}
