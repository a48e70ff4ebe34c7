#include "harness/worker/module/module.h"

#include "harness/protocol/value.h"
#include "results/support/selection.h"

#include <dlfcn.h>
#include <locale.h>
#include <string.h>

/* Two places stay free for Offset and Skew. */
enum { MAX_DECLARED_AXES = MAX_AXES - 2 };

/* Adds the list's axes to the module's. One whose name is already there replaces that axis. */
static void add_axes(struct module *module, const wm_axis *list)
{
    for (const wm_axis *axis = list; axis && axis->name; axis++) {
        size_t place = 0;
        while (place < module->axis_count &&
               !axis_names_match(module->axes[place].name, axis->name))
            place++;
        if (place == MAX_AXES)
            return;
        module->axes[place] = *axis;
        if (module->benchmark.flags & WM_ON_HOST && axis->host_values)
            module->axes[place].values = axis->host_values;
        module->axis_count += place == module->axis_count;
    }
}

static bool axes_are_valid(const struct module *module, struct error *error)
{
    int tuning_axes = 0;
    for (const wm_axis *axis = module->axes; axis < module->axes + module->axis_count; axis++) {
        if ((unsigned)axis->kind > WM_AXIS_TUNING || !axis->values)
            return FAIL(error, "the axis %s needs a kind and values", axis->name);
        tuning_axes += axis->kind == WM_AXIS_TUNING;
    }
    if (module->axis_count > MAX_DECLARED_AXES || tuning_axes > WM_MAX_TUNING_AXES)
        return FAIL(error, "a benchmark has at most %d axes, %d of them for tuning",
                    MAX_DECLARED_AXES, WM_MAX_TUNING_AXES);
    return true;
}

static bool read_benchmark(const wm_benchmark *benchmark, struct module *module,
                           struct error *error)
{
    if (!benchmark->run || !benchmark->problem || !benchmark->problem->describe)
        return FAIL(error, "WM_BENCHMARK needs .run, and a .problem with .describe");
    module->benchmark = *benchmark;
    add_axes(module, benchmark->problem->axes);
    add_axes(module, benchmark->axes);
    return axes_are_valid(module, error);
}

static bool read_members(const wm_benchmark *members, struct modules *modules, struct error *error)
{
    for (size_t i = 0; i < modules->count; i++) {
        const wm_benchmark *member = &members[i];
        if (!member->name || !*member->name || member->member_count)
            return FAIL(error, "each of WM_BENCHMARKS needs a name of its own, from WM_NAMED");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (!strcmp(members[earlier].name, member->name))
                return FAIL(error, "two benchmarks are named %s", member->name);
        if (!read_benchmark(member, &modules->items[i], error))
            return FAIL_WITHIN(error, "%s", member->name);
    }
    return true;
}

bool module_load(struct arena *arena, const char *path, struct modules *modules,
                 struct error *error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return FAIL(error, "not a warpmark module that can be loaded: %s", dlerror());
    const wm_benchmark *exported = dlsym(library, "warpmark_benchmark");
    if (!exported)
        return FAIL(error, "not a warpmark module: it has no WM_BENCHMARK");
    if (exported->abi_version != WM_ABI_VERSION)
        return FAIL(error,
                    "built for module ABI version %u, and this warpmark has version %d; rebuild it "
                    "with this release's warpmark.h",
                    exported->abi_version, WM_ABI_VERSION);
    const size_t count = exported->member_count ? exported->member_count : 1;
    *modules = (struct modules){ARENA_NEW(arena, struct module, count), count};
    return exported->member_count ? read_members(exported->members, modules, error)
                                  : read_benchmark(exported, modules->items, error);
}

static bool describe_axis(const wm_axis *axis, struct arena *arena,
                          struct axis_description *description, struct error *error)
{
    struct axis_choice list = {.pow2 = axis->kind == WM_AXIS_POW2};
    if (!axis_choice_parse_list(arena, &list, axis->values, error))
        return false;
    wm_type type;
    for (size_t i = 0; axis->kind == WM_AXIS_TYPE && i < list.value_count; i++)
        if (!type_from_name(list.values[i], &type))
            return FAIL(error,
                        "%s is none of I8, I16, I32, I64, I128, F32, F64, U8, U16, U32, U64, F16, "
                        "BF16, F8_E4M3, F8_E5M2",
                        list.values[i]);
    *description = (struct axis_description){.name = axis->name,
                                             .follows = axis->follows,
                                             .kind = axis->kind,
                                             .count = list.value_count,
                                             .values = list.values};
    return true;
}

bool module_describe(const struct module *module, struct arena *arena,
                     struct description *description, struct error *error)
{
    /* Expanding a range prints numbers, and the module may have set a locale with a decimal comma
     * as it loaded. */
    setlocale(LC_ALL, "C");
    const wm_benchmark *benchmark = &module->benchmark;
    struct benchmark_description *described =
        ARENA_APPEND(arena, description->benchmarks, description->benchmark_count);
    described->name = benchmark->name;
    described->flags = benchmark->flags;
    for (const wm_axis *axis = module->axes; axis < module->axes + module->axis_count; axis++)
        if (!describe_axis(axis, arena, ARENA_APPEND(arena, described->axes, described->axis_count),
                           error))
            return FAIL_WITHIN(error, "axis %s", axis->name);
    description->cccl_version = benchmark->cccl_version;
    description->compiler = benchmark->compiler;
    if (benchmark->stamp) {
        description->commit = benchmark->stamp->commit;
        description->build_flags = benchmark->stamp->flags;
        description->cccl_source = benchmark->stamp->cccl_source;
    }
    return true;
}
