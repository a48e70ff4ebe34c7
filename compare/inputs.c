#include "compare/inputs.h"

#include "results/read.h"
#include "results/text/name_set.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

static const struct result no_result = {0};

static bool add_pair(struct arena *arena, struct inputs *inputs, struct result_pair pair)
{
    *ARENA_APPEND(arena, inputs->files, inputs->count) = pair;
    return true;
}

bool inputs_from_one(struct arena *arena, const char *path, bool has_pairs, struct inputs *inputs,
                     struct error *error)
{
    const struct result *result = result_load(arena, path, error);
    if (!result)
        return false;
    if (!result->reference && !has_pairs)
        return FAIL(
            error, "%s holds one side only; give a second file, or --pair REF_NAME=CMP_NAME", path);
    return add_pair(
        arena, inputs,
        (struct result_pair){.ref = result->reference ? result->reference : result, .cmp = result});
}

static int order_entries(const FTSENT **one, const FTSENT **other)
{
    return strcmp((*one)->fts_name, (*other)->fts_name);
}

static bool is_result_name(const char *name)
{
    static const char *const patterns[] = {"*.json", "*.csv", "*.json.gz", "*.csv.gz"};
    bool matches = false;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        matches |= !fnmatch(patterns[i], name, FNM_CASEFOLD | FNM_PERIOD);
    return matches;
}

/* A file pairs with the one of its name whether or not either is compressed. */
static const char *pairing_name(struct arena *arena, const char *name)
{
    return fnmatch("*.gz", name, FNM_CASEFOLD)
               ? name
               : arena_text_n(arena, name, strlen(name) - strlen(".gz"));
}

static bool add_listed(struct arena *arena, struct listed_files *files, const char *folder,
                       const char *name, struct error *error)
{
    const char *path = arena_format(arena, "%s/%s", folder, name);
    size_t place = name_set_add(arena, &files->names, pairing_name(arena, arena_text(arena, name)));
    if (place < files->count)
        return FAIL(error, "%s and %s are both there; remove one", files->paths[place], path);
    *ARENA_APPEND(arena, files->paths, files->count) = path;
    return true;
}

static bool list_folder(struct arena *arena, const char *folder, struct listed_files *files,
                        struct error *error)
{
    char *roots[] = {arena_format(arena, "%s/.", folder), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, order_entries);
    if (!walk)
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    bool listed = true;
    for (FTSENT *entry = fts_read(walk); entry && listed; entry = fts_read(walk)) {
        int kind = entry->fts_info;
        if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            listed = FAIL(error, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (kind == FTS_D && entry->fts_level && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (!fnmatch("*.journal", entry->fts_name, 0) ||
                 !fnmatch("*.previous", entry->fts_name, 0))
            listed =
                FAIL(error,
                     "%s/%s is from a run that did not finish; repeat that run, or remove the file",
                     folder, entry->fts_path + strlen(roots[0]) + 1);
        else if ((kind == FTS_F || kind == FTS_SLNONE) && is_result_name(entry->fts_name))
            listed =
                add_listed(arena, files, folder, entry->fts_path + strlen(roots[0]) + 1, error);
    }
    fts_close(walk);
    return listed && (files->count || FAIL(error, "%s holds no .json or .csv file", folder));
}

static bool is_empty_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size == 0;
}

static bool has_rows(const struct result *result, enum row_state state)
{
    for (size_t b = 0; b < result->benchmark_count; b++)
        for (size_t r = 0; r < result->benchmarks[b].row_count; r++)
            if (result->benchmarks[b].rows[r].state == state)
                return true;
    return false;
}

/* A path is NULL where its folder lacks the file. A run that died leaves an empty one, which fails
 * the reference's rows; with no such rows to fail, it is an error like any unreadable file. */
static bool add_folder_file(struct arena *arena, const char *name, const char *ref_path,
                            const char *cmp_path, struct inputs *inputs, struct error *error)
{
    struct result_pair pair = {&no_result, &no_result, name, NULL};
    if (ref_path)
        pair.ref = result_load(arena, ref_path, error);
    if (!pair.ref)
        return false;
    if (cmp_path && pair.ref->benchmark_count && is_empty_file(cmp_path))
        pair.cmp_fault = arena_format(arena, "%s is empty", cmp_path);
    else if (cmp_path)
        pair.cmp = result_load(arena, cmp_path, error);
    if (!pair.cmp)
        return false;
    /* As from `list` or `--profile`. The candidate's rows would all pass as new. */
    if (ref_path && !has_rows(pair.ref, ROW_MEASURED) && !has_rows(pair.ref, ROW_ERROR) &&
        has_rows(pair.cmp, ROW_MEASURED))
        return FAIL(error, "%s holds no times to judge %s by; record it again, or remove it",
                    ref_path, cmp_path);
    return add_pair(arena, inputs, pair);
}

static bool add_folders(struct arena *arena, const char *ref_folder, const char *cmp_folder,
                        struct inputs *inputs, struct error *error)
{
    struct listed_files refs = {0};
    struct listed_files cmps = {0};
    if (!list_folder(arena, ref_folder, &refs, error) ||
        !list_folder(arena, cmp_folder, &cmps, error))
        return false;
    struct name_set *names = &refs.names;
    for (size_t i = 0; i < cmps.count; i++)
        name_set_add(arena, names, cmps.names.names[i]);
    if (names->count == refs.count + cmps.count)
        return FAIL(error, "nothing matched: no file has the same name in %s and %s", ref_folder,
                    cmp_folder);

    for (size_t i = 0; i < names->count; i++) {
        size_t place = name_set_find(&cmps.names, names->names[i]);
        if (!add_folder_file(arena, names->names[i], i < refs.count ? refs.paths[i] : NULL,
                             place < cmps.count ? cmps.paths[place] : NULL, inputs, error))
            return false;
    }
    return true;
}

static bool examine(const char *path, struct stat *status, struct error *error)
{
    return stat(path, status) == 0 || FAIL(error, "cannot read %s: %s", path, strerror(errno));
}

bool list_results(struct arena *arena, const char *path, struct listed_files *files,
                  struct error *error)
{
    struct stat status;
    if (!examine(path, &status, error))
        return false;
    if (S_ISDIR(status.st_mode))
        return list_folder(arena, path, files, error);
    *ARENA_APPEND(arena, files->paths, files->count) = path;
    return true;
}

bool inputs_from_two(struct arena *arena, const char *ref_path, const char *cmp_path,
                     struct inputs *inputs, struct error *error)
{
    struct stat ref;
    struct stat cmp;
    if (!examine(ref_path, &ref, error) || !examine(cmp_path, &cmp, error))
        return false;
    if (S_ISDIR(ref.st_mode) != S_ISDIR(cmp.st_mode))
        return FAIL(error, "only one of %s and %s is a folder; give two files or two folders",
                    ref_path, cmp_path);
    if (S_ISDIR(ref.st_mode))
        return add_folders(arena, ref_path, cmp_path, inputs, error);
    struct result_pair pair = {.ref = result_load(arena, ref_path, error)};
    bool same_file = ref.st_dev == cmp.st_dev && ref.st_ino == cmp.st_ino;
    pair.cmp = same_file || !pair.ref ? pair.ref : result_load(arena, cmp_path, error);
    return pair.cmp && add_pair(arena, inputs, pair);
}
