#include "harness/driver/cli/outputs.h"

#include "results/support/output.h"
#include "results/write.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool set_path(void *field, const char *text, struct error *error)
{
    return *(const char **)field ? FAIL(error, "it can be given once only")
                                 : set_text(field, text, error);
}

#define PATH_OF(kind) offsetof(struct outputs, paths[kind])

const struct cli_option output_options[] = {
    {"json", 0, "FILE", "write the result as JSON; FILE may be stdout", set_path,
     PATH_OF(OUTPUT_JSON)},
    {"jsonbin", 0, "FILE", "the same, with every sample in files beside it", set_path,
     PATH_OF(OUTPUT_JSONBIN)},
    {"csv", 0, "FILE", "write the table as CSV", set_path, PATH_OF(OUTPUT_CSV)},
    {"md", 0, "FILE", "write the table as Markdown", set_path, PATH_OF(OUTPUT_MARKDOWN)},
    {"markdown", 0, "FILE", NULL, set_path, PATH_OF(OUTPUT_MARKDOWN)},
    {"resume", 0, NULL, "keep the rows that a stopped run had finished", set_flag,
     offsetof(struct outputs, resume)},
    {0},
};

static const char *file_path(const struct outputs *outputs, int kind)
{
    const char *path = outputs->paths[kind];
    return path && !output_is_stream(path) ? path : NULL;
}

static const char *first_file(const struct outputs *outputs)
{
    const char *path = NULL;
    for (int kind = 0; kind < OUTPUT_KINDS && !path; kind++)
        path = file_path(outputs, kind);
    return path;
}

/* One spelling for each file, whose folder must exist. */
static const char *identity(struct arena *arena, const char *path)
{
    char folder[PATH_MAX] = "";
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *parent = arena_format(arena, "%.*s.", (int)(name - path), path);
    return realpath(parent, folder) ? arena_format(arena, "%s/%s", folder, name) : path;
}

bool outputs_check(struct outputs *outputs, struct arena *arena, struct error *error)
{
    if (outputs->paths[OUTPUT_JSONBIN] && !file_path(outputs, OUTPUT_JSONBIN))
        return FAIL(error, "--jsonbin needs a file to put the samples beside; for %s use --json",
                    outputs->paths[OUTPUT_JSONBIN]);
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = file_path(outputs, kind);
        if (!path)
            continue;
        /* Links are resolved now, since they would dangle once their target has been moved aside.
         */
        struct stat status;
        char target[PATH_MAX];
        if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, target))
            path = outputs->paths[kind] = arena_text(arena, target);
        if (!output_check(path, error))
            return false;
        for (int earlier = 0; earlier < kind; earlier++)
            if (file_path(outputs, earlier) &&
                !strcmp(identity(arena, outputs->paths[earlier]), identity(arena, path)))
                return FAIL(error, "%s is named for two outputs", path);
    }
    return !outputs->resume || first_file(outputs) ||
           FAIL(error, "--resume needs the output file of the run that was stopped");
}

static const char *earlier_path(struct arena *arena, const char *path)
{
    return arena_format(arena, "%s.previous", path);
}

bool outputs_claim(struct outputs *outputs, struct arena *arena, struct error *error)
{
    struct error later;
    bool sound = outputs_check(outputs, arena, error->text[0] ? &later : error) && !error->text[0];
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = file_path(outputs, kind);
        struct stat status;
        if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            rename(path, earlier_path(arena, path)) != 0 && sound)
            sound = FAIL(error, "cannot replace %s: %s", path, strerror(errno));
    }
    return sound;
}

bool outputs_parse_and_claim(struct invocation *call, const struct option_group *groups,
                             struct outputs *outputs, enum exit_status *status)
{
    if (!options_parse(call, groups, status) && *status == STATUS_OK)
        return false;
    if (outputs_claim(outputs, call->arena, call->error))
        return true;
    outputs_mention_earlier(outputs, call->arena, call->error);
    return false;
}

bool outputs_begin(const struct outputs *outputs, const struct measuring *measuring,
                   struct error *error)
{
    struct loop *loop = measuring->loop;
    struct arena *arena = loop->arena;
    const struct result_shard *shard = &measuring->shard;
    return !first_file(outputs) ||
           journal_open(
               &loop->journal, arena, arena_format(arena, "%s.journal", first_file(outputs)),
               arena_format(arena, "%s %u/%u", shard->plan_hash, shard->index, shard->count),
               outputs->resume, error);
}

bool outputs_use_stdout(const struct outputs *outputs)
{
    for (int kind = 0; kind < OUTPUT_KINDS; kind++)
        if (outputs->paths[kind] && output_is_stdout(outputs->paths[kind]))
            return true;
    return false;
}

bool outputs_save_json(const struct outputs *outputs, const struct result *result,
                       struct error *error)
{
    const char *plain = outputs->paths[OUTPUT_JSON];
    const char *with_samples = outputs->paths[OUTPUT_JSONBIN];
    return (!plain || result_save_json(result, plain, false, error)) &&
           (!with_samples || result_save_json(result, with_samples, true, error));
}

static bool save_table(const struct result *result, const char *path,
                       void (*write)(const struct result *, FILE *), struct error *error)
{
    struct output output;
    if (!path)
        return true;
    if (!output_open(&output, path, error))
        return false;
    write(result, output.stream);
    return output_commit(&output, error);
}

bool outputs_save(const struct outputs *outputs, const struct result *result, struct error *error)
{
    return outputs_save_json(outputs, result, error) &&
           save_table(result, outputs->paths[OUTPUT_CSV], result_write_csv, error) &&
           save_table(result, outputs->paths[OUTPUT_MARKDOWN], result_write_markdown, error);
}

static void write_nothing(const struct result *result, FILE *stream)
{
    (void)result;
    (void)stream;
}

bool outputs_save_empty_tables(const struct outputs *outputs, struct error *error)
{
    return save_table(NULL, outputs->paths[OUTPUT_CSV], write_nothing, error) &&
           save_table(NULL, outputs->paths[OUTPUT_MARKDOWN], write_nothing, error);
}

/* A run that was killed leaves files named PATH.PID.tmp. */
static void remove_stale_temporary_files(struct arena *arena, const char *path)
{
    const char *name = basename(path);
    DIR *folder = opendir(arena_format(arena, "%.*s.", (int)(name - path), path));
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        char *end = NULL;
        bool is_ours =
            !strncmp(entry->d_name, name, strlen(name)) && entry->d_name[strlen(name)] == '.';
        long writer = is_ours ? strtol(entry->d_name + strlen(name) + 1, &end, 10) : 0;
        if (writer > 0 && !strcmp(end, ".tmp") && kill((pid_t)writer, 0) != 0 && errno == ESRCH)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    if (folder)
        closedir(folder);
}

void outputs_drop_earlier(const struct outputs *outputs, struct arena *arena)
{
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        if (file_path(outputs, kind)) {
            unlink(earlier_path(arena, file_path(outputs, kind)));
            remove_stale_temporary_files(arena, file_path(outputs, kind));
        }
    }
}

void outputs_end(const struct outputs *outputs, struct loop *loop, bool complete,
                 struct error *error)
{
    if (!complete && loop->journal.path) {
        struct error cause = *error;
        error_set(error, "%s\nFinished rows are kept in %s; add --resume to do the rest.",
                  cause.text, loop->journal.path);
    }
    journal_close(&loop->journal, complete);
    if (complete)
        outputs_drop_earlier(outputs, loop->arena);
}

void outputs_mention_earlier(const struct outputs *outputs, struct arena *arena,
                             struct error *error)
{
    for (int kind = 0; kind < OUTPUT_KINDS && error->text[0]; kind++) {
        const char *path = file_path(outputs, kind);
        if (path && access(earlier_path(arena, path), F_OK) == 0)
            error_set(error, "%s\nThe earlier %s is now %s.", arena_text(arena, error->text), path,
                      earlier_path(arena, path));
    }
}
