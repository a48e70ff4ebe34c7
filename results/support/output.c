#include "results/support/output.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static FILE *standard_stream(const char *path)
{
    if (!strcmp(path, "stdout") || !strcmp(path, "-") || !strcmp(path, "/dev/stdout"))
        return stdout;
    return !strcmp(path, "stderr") || !strcmp(path, "/dev/stderr") ? stderr : NULL;
}

bool output_is_stdout(const char *path)
{
    return standard_stream(path) == stdout;
}

bool output_is_stream(const char *path)
{
    struct stat status;
    return standard_stream(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool make_folders(const char *path, struct error *error)
{
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof prefix)
        return FAIL(error, "%s: %s", path, strerror(ENAMETOOLONG));
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        memcpy(prefix, path, end);
        prefix[end] = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return FAIL(error, "cannot create the folder %s: %s", prefix, strerror(errno));
    }
    return true;
}

static bool open_replacement(struct output *output, struct error *error)
{
    const char *path = output->path;
    struct stat status;
    if (!*path)
        return FAIL(error, "an output path is empty");
    if (strlen(path) >= PATH_MAX)
        return FAIL(error, "cannot write %s: %s", path, strerror(ENAMETOOLONG));
    if (path[strlen(path) - 1] == '/' || (stat(path, &status) == 0 && S_ISDIR(status.st_mode)))
        return FAIL(error, "cannot write %s: it is a folder", path);
    /* A symbolic link stays one: the file behind it is replaced. */
    if (!realpath(path, output->target))
        snprintf(output->target, sizeof output->target, "%s", path);

    char folder[PATH_MAX];
    memcpy(folder, output->target, sizeof folder);
    if (!make_folders(dirname(folder), error))
        return FAIL_WITHIN(error, "cannot write %s", path);
    snprintf(output->temporary, sizeof output->temporary, "%s.%d.tmp", output->target, getpid());
    unlink(output->temporary);
    output->stream = fopen(output->temporary, "wxe");
    return output->stream || FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    *output = (struct output){.path = path, .stream = standard_stream(path)};
    if (output->stream)
        return true;
    if (!output_is_stream(path))
        return open_replacement(output, error);
    output->stream = fopen(path, "we");
    return output->stream || FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

bool output_commit(struct output *output, struct error *error)
{
    bool replaces = output->temporary[0];
    bool written = fflush(output->stream) == 0 && !ferror(output->stream) &&
                   (!replaces || (fsync(fileno(output->stream)) == 0 &&
                                  rename(output->temporary, output->target) == 0));
    if (!written)
        error_set(error, "cannot write %s: %s", output->path, strerror(errno));
    output_discard(output);
    return written;
}

void output_discard(struct output *output)
{
    if (!standard_stream(output->path))
        fclose(output->stream);
    if (output->temporary[0])
        unlink(output->temporary);
    output->stream = NULL;
}

bool output_check(const char *path, struct error *error)
{
    struct output output;
    if (output_is_stream(path))
        return true;
    if (!output_open(&output, path, error))
        return false;
    output_discard(&output);
    return true;
}
