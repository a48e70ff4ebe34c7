/* An executable built with our NVBench headers. It is its own worker: see warpmark_suite.h. */
#include "harness/driver/kind/suite.h"

#include "harness/driver/kind/marks.h"
#include "harness/driver/process/locations.h"
#include "harness/driver/process/tool.h"
#include "harness/protocol/channel.h"
#include "warpmark_suite.h"

static bool recognises(const char *path, struct elf_file *elf)
{
    (void)path;
    return elf_is_executable(elf) && elf_file_find(elf, WM_SUITE_SECTION);
}

const char *const *suite_variables(struct arena *arena, bool only_listing, const char *another)
{
    const char *const *always =
        words_join(arena,
                   WORDS(arena_format(arena, WM_SUITE_WORKER "=%s", worker_library_path(arena)),
                         arena_format(arena, BACKEND_VARIABLE "=%s", cuda_backend_path(arena))),
                   WORDS(another));
    return words_join(arena, always, only_listing ? WORDS(WM_SUITE_LISTING "=1") : NULL);
}

static bool launch_worker(struct arena *arena, const struct program_start *start, bool only_listing,
                          struct launch *launch, struct error *error)
{
    (void)error;
    launch->file = start->path;
    launch->words = start->words ? start->words : words_join(arena, WORDS(start->path), NULL);
    launch->variables = suite_variables(arena, only_listing, NULL);
    return true;
}

const struct program_kind suite_kind = {
    .name = "a suite", .recognises = recognises, .launch = launch_worker};
