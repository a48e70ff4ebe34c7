#include "harness/driver/sameness/sameness.h"

#include "harness/driver/code/fingerprint.h"
#include "harness/driver/process/loader.h"
#include "harness/driver/sameness/essence.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum depth { DEPTH_BYTES, DEPTH_ESSENCE, DEPTHS };

struct code_file {
    bool tried[DEPTHS], read[DEPTHS];
    uint64_t hashes[DEPTHS];
};

static bool hash_of(struct code_reader *reader, const char *path, enum depth depth, uint64_t *hash)
{
    size_t place = name_set_add(reader->arena, &reader->paths, arena_text(reader->arena, path));
    struct code_file *file = place < reader->count
                                 ? &reader->files[place]
                                 : ARENA_APPEND(reader->arena, reader->files, reader->count);
    struct error ignored;
    if (!file->tried[depth])
        file->read[depth] = depth == DEPTH_BYTES
                                ? fingerprint_file(path, &file->hashes[depth], &ignored)
                                : essence_of_file(path, &file->hashes[depth]);
    file->tried[depth] = true;
    *hash = file->hashes[depth];
    return file->read[depth];
}

static bool files_are_same_code(struct code_reader *reader, const char *one, const char *other)
{
    char paths[2][PATH_MAX];
    if (!realpath(one, paths[0]) || !realpath(other, paths[1]))
        return false;
    bool same = !strcmp(paths[0], paths[1]);
    for (enum depth depth = 0; depth < DEPTHS && !same; depth++) {
        uint64_t hashes[2];
        same = hash_of(reader, paths[0], depth, &hashes[0]) &&
               hash_of(reader, paths[1], depth, &hashes[1]) && hashes[0] == hashes[1];
    }
    return same;
}

/* Only the GPU's driver may be missing: it is no part of either build. */
static bool libraries_are_same(struct code_reader *reader, const char *one, const char *other)
{
    static const char *const drivers[] = {"libcuda.so*", "libnvidia-*", NULL};
    if (strchr(one, '/') && strchr(other, '/'))
        return files_are_same_code(reader, one, other);
    return !strcmp(one, other) && matches_any(one, drivers);
}

static bool names_a_suspect(const struct code_reader *reader, const char *path)
{
    struct elf_file file;
    struct error ignored;
    if (!reader->suspects.count || !elf_file_open(&file, path, &ignored))
        return false;
    bool named = false;
    for (const struct elf_section *each = file.sections; each < file.sections + file.count; each++)
        for (size_t i = 0; i < reader->suspects.count && each->size && !named; i++)
            named = each->header.sh_flags & SHF_ALLOC &&
                    memmem(each->bytes, each->size, reader->suspects.names[i],
                           strlen(reader->suspects.names[i]));
    elf_file_close(&file);
    return named;
}

static void suspect_unmatched(struct code_reader *reader, const struct catalogue *one,
                              const struct catalogue *other)
{
    for (size_t i = 0; i < one->library_count; i++) {
        const char *path = one->libraries[i];
        bool matched = false;
        for (size_t k = 0; k < other->library_count && !matched; k++)
            matched = !strcmp(basename(path), basename(other->libraries[k])) &&
                      files_are_same_code(reader, path, other->libraries[k]);
        if (!matched)
            name_set_add(reader->arena, &reader->suspects, basename(path));
    }
}

void find_suspect_libraries(struct code_reader *reader, const struct catalogue *one,
                            const struct catalogue *other)
{
    reader->suspects = (struct name_set){0};
    suspect_unmatched(reader, one, other);
    suspect_unmatched(reader, other, one);
    for (size_t known = 0; known < reader->suspects.count;) {
        known = reader->suspects.count;
        for (const char **path = one->libraries; path < one->libraries + one->library_count; path++)
            if (name_set_find(&reader->suspects, basename(*path)) == NAME_ABSENT &&
                names_a_suspect(reader, *path))
                name_set_add(reader->arena, &reader->suspects, basename(*path));
    }
}

bool programs_are_same_code(struct code_reader *reader, const char *one, const char *other)
{
    struct loaded_libraries ones;
    struct loaded_libraries others;
    struct error ignored;
    bool same = files_are_same_code(reader, one, other) && !names_a_suspect(reader, one) &&
                loader_list_libraries(reader->arena, one, &ones, &ignored) &&
                loader_list_libraries(reader->arena, other, &others, &ignored) &&
                ones.count == others.count;
    for (size_t i = 0; same && i < ones.count; i++)
        same = libraries_are_same(reader, ones.paths[i], others.paths[i]);
    return same;
}
