#include "harness/driver/plan/coexistence.h"

#include "harness/driver/plan/fingerprint.h"

#include <string.h>

/* A process loads one library of each name. */
static bool libraries_clash(struct arena *arena, const char *one, const char *other)
{
    if (!strcmp(one, other) || strcmp(basename(one), basename(other)) != 0)
        return false;
    const char *one_hash = fingerprint_file(arena, one);
    const char *other_hash = fingerprint_file(arena, other);
    return !one_hash || !other_hash || strcmp(one_hash, other_hash) != 0;
}

bool modules_can_coexist(struct arena *arena, const struct module *one, const struct module *other,
                         struct error *error)
{
    const struct module_description *first = one->description;
    const struct module_description *second = other->description;
    if (first->exports_statics && second->exports_statics)
        return FAIL(error,
                    "%s and %s export C++ statics, which a process would share between them; "
                    "link them with the flags of `pkg-config --libs warpmark`",
                    one->path, other->path);
    for (size_t i = 0; i < first->library_count; i++)
        for (size_t j = 0; j < second->library_count; j++)
            if (libraries_clash(arena, first->libraries[i], second->libraries[j]))
                return FAIL(error,
                            "the sides need different libraries of one name, %s and %s, and a "
                            "process can load only one; link it into the modules statically, or "
                            "use run and compare",
                            first->libraries[i], second->libraries[j]);
    return true;
}
