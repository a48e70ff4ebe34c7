#include "harness/worker/module/module.h"

#include "harness/worker/symbols.h"
#include "results/support/selection.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* Two places stay free for Offset and Skew. */
enum { MAX_DECLARED_AXES = MAX_AXES - 2 };

static size_t overlay_axes(const wm_axis *list, const wm_axis **axes, size_t count)
{
    for (; list && list->name; list++) {
        size_t place = 0;
        while (place < count && !axis_names_match(axes[place]->name, list->name))
            place++;
        if (place == MAX_AXES)
            break;
        axes[place] = list;
        count += place == count;
    }
    return count;
}

size_t module_axes(const wm_benchmark *benchmark, const wm_axis *axes[MAX_AXES])
{
    return overlay_axes(benchmark->axes, axes, overlay_axes(benchmark->problem->axes, axes, 0));
}

static const char *axis_values(const wm_benchmark *benchmark, const wm_axis *axis)
{
    return benchmark->flags & WM_ON_HOST && axis->host_values ? axis->host_values : axis->values;
}

static bool axes_are_sound(const wm_benchmark *benchmark, struct error *error)
{
    const wm_axis *axes[MAX_AXES];
    size_t count = module_axes(benchmark, axes);
    int tuning_axes = 0;
    for (size_t i = 0; i < count; i++) {
        const char *values = axis_values(benchmark, axes[i]);
        if ((unsigned)axes[i]->kind > WM_AXIS_TUNING || strlen(axes[i]->name) >= NAME_BYTES ||
            !values || strlen(values) >= AXIS_LIST_BYTES)
            return FAIL(error,
                        "the axis %s needs a kind, a name under %d bytes and values under %d",
                        axes[i]->name, NAME_BYTES, AXIS_LIST_BYTES);
        tuning_axes += axes[i]->kind == WM_AXIS_TUNING;
    }
    if (count > MAX_DECLARED_AXES || tuning_axes > WM_MAX_TUNING_AXES)
        return FAIL(error, "a benchmark has at most %d axes, %d of them for tuning",
                    MAX_DECLARED_AXES, WM_MAX_TUNING_AXES);
    return true;
}

static bool table_is_sound(const wm_benchmark *benchmark, struct error *error)
{
    if (!benchmark)
        return FAIL(error, "not a warpmark module: it has no WM_BENCHMARK");
    if (benchmark->abi_version != WM_ABI_VERSION)
        return FAIL(error,
                    "built for module ABI version %u, and this warpmark has version %d; rebuild it "
                    "against this warpmark.h",
                    benchmark->abi_version, WM_ABI_VERSION);
    if (benchmark->size != sizeof(wm_benchmark) || benchmark->problem_size != sizeof(wm_problem) ||
        benchmark->axis_size != sizeof(wm_axis))
        return FAIL(error, "built against a newer warpmark.h; rebuild it or upgrade warpmark");
    if (!benchmark->run || !benchmark->problem || !benchmark->problem->describe)
        return FAIL(error, "WM_BENCHMARK needs .run, and a .problem with .describe");
    return axes_are_sound(benchmark, error);
}

/* The loader knows files by name and inode, so a copy in memory is another module to it. The
 * descriptor stays open, which keeps its name from being used again. */
static bool copy_to_memory(const char *path, char name[PATH_MAX], struct error *error)
{
    int from = open(path, O_RDONLY | O_CLOEXEC);
    int to = memfd_create("warpmark-module", MFD_CLOEXEC);
    ssize_t sent = from < 0 || to < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(to, from, NULL, INT_MAX);
    if (sent < 0)
        error_set(error, "cannot copy it: %s", strerror(errno));
    if (from >= 0)
        close(from);
    snprintf(name, PATH_MAX, "/proc/self/fd/%d", to);
    return sent == 0;
}

const wm_benchmark *module_load(const char *path, bool own_copy, struct error *error)
{
    char copy[PATH_MAX];
    if (own_copy && !copy_to_memory(path, copy, error))
        return NULL;
    void *library = dlopen(own_copy ? copy : path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        error_set(error, "not a warpmark module that can be loaded: %s", dlerror());
        return NULL;
    }
    const wm_benchmark *benchmark = dlsym(library, "warpmark_benchmark");
    return table_is_sound(benchmark, error) ? benchmark : NULL;
}

struct library_walk {
    size_t seen, skipped;
    struct module_description *description;
};

static int note_library(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    struct library_walk *walk = data;
    struct module_description *description = walk->description;
    if (walk->seen++ >= walk->skipped && description && description->library_count < MAX_LIBRARIES)
        snprintf(description->libraries[description->library_count++],
                 sizeof description->libraries[0], "%s", library->dlpi_name);
    return 0;
}

#define COPY_TEXT(field, text) snprintf(field, sizeof(field), "%s", (text) ? (text) : "")

bool module_describe(const char *path, struct module_description *description, struct error *error)
{
    struct library_walk before = {0};
    dl_iterate_phdr(note_library, &before);
    const wm_benchmark *benchmark = module_load(path, false, error);
    if (!benchmark)
        return false;
    /* Objects are listed in load order, the module ahead of what it needs. */
    struct library_walk after = {.skipped = before.seen + 1, .description = description};
    dl_iterate_phdr(note_library, &after);

    const wm_axis *axes[MAX_AXES];
    description->axis_count = module_axes(benchmark, axes);
    for (size_t i = 0; i < description->axis_count; i++) {
        struct axis_description *axis = &description->axes[i];
        axis->kind = axes[i]->kind;
        COPY_TEXT(axis->name, axes[i]->name);
        COPY_TEXT(axis->follows, axes[i]->follows);
        COPY_TEXT(axis->values, axis_values(benchmark, axes[i]));
    }
    description->exports_statics = exports_unique_symbols(path);
    description->flags = benchmark->flags;
    description->cccl_version = benchmark->cccl_version;
    COPY_TEXT(description->compiler, benchmark->compiler);
    if (benchmark->stamp) {
        COPY_TEXT(description->commit, benchmark->stamp->commit);
        COPY_TEXT(description->build_flags, benchmark->stamp->flags);
        COPY_TEXT(description->cccl_source, benchmark->stamp->cccl_source);
    }
    return true;
}
