/* A shared object whose buffers the harness owns. Our own program loads it, as a worker. */
#include "harness/driver/kind/kind.h"
#include "harness/driver/kind/marks.h"
#include "harness/driver/process/tool.h"

static bool recognises(const char *path, struct elf_file *elf)
{
    (void)path;
    return !elf_is_executable(elf) && elf_exports(elf, "warpmark_benchmark");
}

static bool launch_worker(struct arena *arena, const struct program_start *start, bool only_listing,
                          struct launch *launch, struct error *error)
{
    (void)only_listing, (void)error;
    launch->file = "/proc/self/exe";
    launch->words = words_join(arena, WORDS("warpmark", "worker"), WORDS(start->path));
    return true;
}

const struct program_kind module_kind = {
    .name = "a warpmark module", .recognises = recognises, .launch = launch_worker};
