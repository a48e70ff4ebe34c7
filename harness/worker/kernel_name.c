#include "harness/worker/kernel_name.h"

#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

/* CCCL's, such as _V_300001_SM_900 and CUB_200700_900_NS, and those that nvcc makes up. */
static bool only_tells_versions(const char *name)
{
    static const char *const patterns[] = {
        "", "_V_[0-9]*", "*_[0-9]*_NS", "*_[0-9]*_SM_[0-9]*", "__[0-9]", "_GLOBAL__N_*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (!fnmatch(patterns[i], name, 0))
            return true;
    return false;
}

const char *readable_kernel_name(struct arena *arena, const char *demangled)
{
    char *bare = ARENA_NEW(arena, char, strlen(demangled) + 1);
    size_t length = 0;
    int depth = 0;
    for (const char *at = demangled; *at; at++) {
        depth += *at == '<' || *at == '(';
        if (!depth && *at == ' ')
            length = 0;
        else if (!depth)
            bare[length++] = *at;
        depth -= depth && (*at == '>' || *at == ')');
    }
    bare[length] = '\0';
    const char *name = "";
    while (bare) {
        const char *part = strsep(&bare, ":");
        if (!bare || !only_tells_versions(part))
            name = arena_format(arena, "%s%s%s", name, *name ? "::" : "", part);
    }
    return *name ? name : arena_text(arena, demangled);
}
