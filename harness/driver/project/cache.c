#include "harness/driver/project/cache.h"

#include "harness/driver/project/files.h"
#include "harness/driver/project/git.h"
#include "results/support/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_LIMIT "20g"

struct cached_commit {
    const char *home;
    double used, bytes;
};

bool cache_open(struct arena *arena, const char *repository, struct cache *cache,
                struct error *error)
{
    const char *common = git_path(arena, repository, "--git-common-dir", error);
    const char *limit = common ? git_output(arena, repository,
                                            WORDS("config", "--type=int", "--default",
                                                  DEFAULT_LIMIT, "warpmark.cacheLimit"),
                                            error)
                               : NULL;
    if (limit)
        *cache = (struct cache){arena, repository, arena_format(arena, "%s/warpmark", common),
                                strtod(limit, NULL)};
    return limit;
}

/* NFS locks only files that are open for writing. */
static int lock(const char *home, int kind)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/hold", home);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || flock(file, kind) == 0)
        return file;
    close(file);
    return -1;
}

int cache_hold(const char *home, struct error *error)
{
    for (struct stat status; make_folders(home, error);) {
        int file = lock(home, LOCK_SH);
        if (file < 0) {
            error_set(error, "cannot lock %s: %s", home, strerror(errno));
            break;
        }
        /* Another process may have removed it while this one waited. */
        if (fstat(file, &status) != 0 || status.st_nlink) {
            utimensat(AT_FDCWD, home, NULL, 0);
            return file;
        }
        close(file);
    }
    return -1;
}

bool cache_remove(const struct cache *cache, const char *name)
{
    const char *home = path_in(cache->arena, cache->folder, name);
    int file = lock(home, LOCK_EX | LOCK_NB);
    if (file < 0)
        return false;
    bool removed = remove_tree(home);
    close(file);
    return removed;
}

static int latest_first(const void *left, const void *right)
{
    double one = ((const struct cached_commit *)left)->used;
    double other = ((const struct cached_commit *)right)->used;
    return (one < other) - (one > other);
}

struct cache_use cache_trim(const struct cache *cache, double limit)
{
    struct cached_commit *commits = NULL;
    size_t count = 0;
    DIR *folder = opendir(cache->folder);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat status;
        struct error ignored;
        const char *home = arena_format(cache->arena, "%s/%s", cache->folder, entry->d_name);
        if (*entry->d_name == '.' || lstat(home, &status) != 0 || !S_ISDIR(status.st_mode))
            continue;
        const char *size = tool_output(cache->arena, WORDS("du", "-sB1", home), &ignored);
        *ARENA_APPEND(cache->arena, commits, count) = (struct cached_commit){
            home, (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec,
            size ? strtod(size, NULL) : 0};
    }
    if (folder)
        closedir(folder);
    if (count)
        qsort(commits, count, sizeof *commits, latest_first);

    struct cache_use use = {0};
    for (size_t i = 0; i < count; i++) {
        if (use.bytes + commits[i].bytes >= limit && cache_remove(cache, commits[i].home))
            continue;
        use.commits++;
        use.bytes += commits[i].bytes;
    }
    return use;
}
