#include "results/json/samples.h"

#include "results/support/output.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "sample files are little-endian");

enum { MOST_SAMPLES = 1 << 24 };

const struct sample_format sample_formats[SAMPLE_KINDS] = {
    {"-bin", "nv/json/bin:nv/cold/sample_times", "nv/json/bin:nv/cpu_only/sample_times",
     "file/sample_times"},
    {"-freqs-bin", "nv/json/freqs-bin:nv/cold/sample_freqs",
     "nv/json/freqs-bin:nv/cpu_only/sample_freqs", "file/sample_freqs"},
};

static const char *folder_of(struct arena *arena, const char *json_path, enum sample_kind kind)
{
    return arena_format(arena, "%s%s", json_path, sample_formats[kind].folder_suffix);
}

static const char *staged_name(struct sample_stage *stage, const char *path)
{
    return arena_format(stage->arena, "%s.tmp", path);
}

static bool write_floats(const char *path, const float *values, size_t count, struct error *error)
{
    FILE *stream = fopen(path, "we");
    bool written = stream && fwrite(values, sizeof *values, count, stream) == count;
    if (stream && fclose(stream) != 0)
        written = false;
    return written || FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

const char *sample_stage_add(struct sample_stage *stage, enum sample_kind kind, size_t number,
                             const float *values, size_t count)
{
    const char *folder = folder_of(stage->arena, stage->json_path, kind);
    const char *path = arena_format(stage->arena, "%s/%zu.bin", folder, number);
    *ARENA_APPEND(stage->arena, stage->paths, stage->path_count) = path;
    stage->failed = stage->failed || !make_folders(folder, stage->error) ||
                    !write_floats(staged_name(stage, path), values, count, stage->error);
    return arena_format(stage->arena, "%s/%zu.bin", basename(folder), number);
}

/* Removes the files named by a number and this ending, and the folder if nothing else is there. */
static void remove_numbered(struct sample_stage *stage, const char *ending)
{
    for (enum sample_kind kind = 0; kind < SAMPLE_KINDS; kind++) {
        const char *path = folder_of(stage->arena, stage->json_path, kind);
        DIR *folder = opendir(path);
        if (!folder)
            continue;
        for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
            size_t digits = strspn(entry->d_name, "0123456789");
            if (digits && !strcmp(entry->d_name + digits, ending))
                unlinkat(dirfd(folder), entry->d_name, 0);
        }
        closedir(folder);
        rmdir(path);
    }
}

bool sample_stage_commit(struct sample_stage *stage, const char *old_json)
{
    if (access(folder_of(stage->arena, stage->json_path, SAMPLE_TIMES), F_OK) != 0)
        return true;
    if (unlink(old_json) != 0 && errno != ENOENT)
        return FAIL(stage->error, "cannot replace %s: %s", old_json, strerror(errno));
    remove_numbered(stage, ".bin");
    for (size_t i = 0; i < stage->path_count; i++)
        if (rename(staged_name(stage, stage->paths[i]), stage->paths[i]) != 0)
            return FAIL(stage->error, "cannot write %s: %s", stage->paths[i], strerror(errno));
    return true;
}

void sample_stage_discard(struct sample_stage *stage)
{
    remove_numbered(stage, ".bin.tmp");
}

static const float *read_floats(struct arena *arena, const char *path, size_t count)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size != count * sizeof(float))
        return NULL;
    FILE *stream = fopen(path, "re");
    if (!stream)
        return NULL;
    float *values = ARENA_NEW(arena, float, count);
    bool whole = fread(values, sizeof *values, count, stream) == count;
    fclose(stream);
    return whole ? values : NULL;
}

enum place { BESIDE_RENAMED_JSON, AS_RECORDED, BESIDE_MOVED_JSON, FROM_PARENT, PLACES };

static const char *path_at(struct arena *arena, enum place place, const char *json_path,
                           enum sample_kind kind, const char *name)
{
    int folder_length = (int)(basename(json_path) - json_path);
    const char *file = basename(name);
    if (place == BESIDE_RENAMED_JSON)
        return arena_format(arena, "%s/%s", folder_of(arena, json_path, kind), file);
    if (place == BESIDE_MOVED_JSON && file > name) {
        const char *slash = memrchr(name, '/', (size_t)(file - name - 1));
        name = slash ? slash + 1 : name;
    }
    if (*name == '/')
        return name;
    return arena_format(arena, "%.*s%s%s", folder_length, json_path,
                        place == FROM_PARENT ? "../" : "", name);
}

/* A copied JSON still names the folder that a later run has filled with its own samples. */
static bool belong_to(const struct timing *timing, const float *samples)
{
    double sum = 0;
    for (size_t i = 0; i < timing->count; i++)
        sum += samples[i];
    return fabs(sum / (double)timing->count / timing->mean - 1) < 1e-6;
}

void samples_load(struct arena *arena, const char *json_path, const char *const names[SAMPLE_KINDS],
                  struct result_row *row)
{
    const struct measurement *time = row_find(row, row_time_metric(row));
    struct timing *timing = time ? time->timing : NULL;
    if (!timing || !names[SAMPLE_TIMES] || !timing->count || timing->count > MOST_SAMPLES)
        return;
    for (enum place place = 0; place < PLACES && !timing->samples; place++) {
        const char *path = path_at(arena, place, json_path, SAMPLE_TIMES, names[SAMPLE_TIMES]);
        const float *samples = read_floats(arena, path, timing->count);
        if (!samples || !belong_to(timing, samples))
            continue;
        timing->samples = samples;
        if (names[SAMPLE_CLOCKS]) {
            path = path_at(arena, place, json_path, SAMPLE_CLOCKS, names[SAMPLE_CLOCKS]);
            row->sample_clocks = read_floats(arena, path, timing->count);
        }
    }
}
