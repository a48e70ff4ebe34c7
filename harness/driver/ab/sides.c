#include "harness/driver/ab/sides.h"

#include "harness/driver/project/revision.h"

#include <string.h>
#include <sys/stat.h>

static bool find_own_benchmark(struct arena *arena, const char *name, struct side_source *side)
{
    struct catalogue own;
    struct error none_built;
    if (!catalogue_find(arena, NULL, 0, &own, &none_built))
        return false;
    for (size_t i = 0; i < own.count; i++) {
        if (!strcmp(own.modules[i].name, name)) {
            *side = (struct side_source){{&own.modules[i], 1}, true};
            return true;
        }
    }
    return false;
}

bool side_resolve(struct arena *arena, const char *operand, const struct selection *selection,
                  const char *const *configure_options, struct side_source *side,
                  struct error *error)
{
    struct stat status;
    bool is_path = stat(operand, &status) == 0;
    if (!is_path && find_own_benchmark(arena, operand, side))
        return true;
    bool is_revision = revision_exists(operand);
    if (is_path && is_revision)
        return FAIL(error, "%s is both a path and a git revision; write ./%s or %s^0", operand,
                    operand, operand);
    if (!is_path && !is_revision)
        return FAIL(error,
                    "%s is no built benchmark (see warpmark list), file, folder or git revision",
                    operand);
    const char *place = operand;
    if (is_revision && !revision_build(arena, operand, selection, configure_options, &place, error))
        return false;
    side->is_one_benchmark = is_path && !S_ISDIR(status.st_mode);
    return catalogue_find(arena, &place, 1, &side->catalogue, error);
}
