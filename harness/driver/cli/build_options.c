/* From the command line to built sides. */
#include "harness/driver/cli/ab.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

#define DEFAULT_POLICY "warpmark.policy"

#define FIELD(member) offsetof(struct ab, member)

const struct cli_option build_options[] = {
    {"configure", 0, "OPTION", "passed to Meson or CMake for a revision; may be repeated", add_word,
     FIELD(configure)},
    {"dependency", 0, "REPOSITORY", "the revisions are of this one; {} in --configure is its tree",
     set_text, FIELD(dependency)},
    {"scripts", 0, "PATH", "time this script, or this folder's, and build nothing; may be repeated",
     add_word, FIELD(scripts)},
    {"environment", 0, "COMMAND", "fills a revision's virtual environment, as 'pip install .' does",
     set_text, FIELD(environment)},
    {0},
};

struct ab ab_defaults(struct invocation *call)
{
    return (struct ab){.measuring = measuring_defaults(call->arena),
                       .judging = judging_new(call),
                       .settings = default_ab_settings,
                       .configure = {.arena = call->arena},
                       .scripts = {.arena = call->arena},
                       .invocation_id = (uint64_t)time(NULL) << 32 | (uint64_t)getpid()};
}

const char *ab_default_policy(const struct invocation *call)
{
    struct arena *arena = call->arena;
    struct error ignored;
    bool has_revision = call->operand_count < 2;
    for (size_t i = 0; i < call->operand_count && !has_revision; i++) {
        /* A word that is no path or benchmark may be a revision of a dependency. */
        struct operand operand;
        operand_resolve(arena, NULL, call->operands[i], &operand, &ignored);
        has_revision = !operand.path;
    }
    const char *way_up =
        has_revision ? git_output(arena, NULL, WORDS("rev-parse", "--show-cdup"), &ignored) : NULL;
    const char *path = way_up ? arena_format(arena, "%s" DEFAULT_POLICY, way_up) : NULL;
    return path && access(path, F_OK) == 0 ? path : NULL;
}

void ab_use_reference_policy(struct invocation *call, struct ab *ab, const char *commit)
{
    struct arena *arena = call->arena;
    struct error ignored;
    const char *root = call->config && commit && !ab->dependency
                           ? git_path(arena, NULL, "--show-toplevel", &ignored)
                           : NULL;
    const char *path = root ? real_path(arena, call->config) : NULL;
    if (!path || !path_is_within(path, root))
        return;
    const char *name = arena_format(arena, "%s:%s", commit, path + strlen(root) + 1);
    const char *text = git_output(arena, NULL, WORDS("cat-file", "blob", name), &ignored);
    if (text)
        judging_set_reference_policy(ab->judging, text);
    const char *before = git_output(arena, NULL, WORDS("rev-parse", "--verify", name), &ignored);
    const char *now = git_output(arena, NULL, WORDS("hash-object", path), &ignored);
    const bool is_tracked =
        git_output(arena, NULL, WORDS("ls-files", "--error-unmatch", path), &ignored);
    if (before ? now && strcmp(before, now) != 0 : is_tracked)
        loop_note(ab->measuring.loop, "This change also changes the policy in %s.", call->config);
}

static bool resolve_side(struct invocation *call, struct ab *ab, const struct operand *operand,
                         int which, bool configure_anew, struct side_source *side)
{
    struct measuring *measuring = &ab->measuring;
    const char *python = measuring_python(measuring, which);
    const struct build_recipe recipe = {.selection = &measuring->selection,
                                        .configure_options = ab->configure.words,
                                        .dependency = ab->dependency,
                                        .scripts = ab->scripts.words,
                                        .environment = {python, ab->environment},
                                        .progress = &measuring->loop->progress,
                                        .invocation_id = ab->invocation_id,
                                        .configure_anew = configure_anew,
                                        .wants_identity = measuring->shard.count};
    if (!side_resolve(call->arena, operand, &recipe, side, call->error))
        return false;
    catalogue_use_python(&side->catalogue, python, NULL);
    return true;
}

bool ab_resolve(struct invocation *call, struct ab *ab, const char *word, struct side_source *side)
{
    struct operand operand;
    return operand_resolve(call->arena, ab->dependency, word, &operand, call->error) &&
           resolve_side(call, ab, &operand, CMP, true, side);
}

/* Configuring may look at anything on the machine, such as which libraries are installed. So two
 * builds are compared only if the same call of warpmark configured both. */
static bool configure_together(struct invocation *call, struct ab *ab,
                               const struct operand operands[2], struct side_source *const sides[2])
{
    const uint64_t configured_on[] = {sides[REF]->revision.configured_on,
                                      sides[CMP]->revision.configured_on};
    for (int side = REF; side <= CMP; side++)
        if (configured_on[REF] && configured_on[CMP] && configured_on[REF] != configured_on[CMP] &&
            configured_on[side] != ab->invocation_id &&
            !resolve_side(call, ab, &operands[side], side, true, sides[side]))
            return false;
    return true;
}

bool ab_resolve_both(struct invocation *call, struct ab *ab, struct side_source *sides[2])
{
    for (int side = REF; side <= CMP; side++)
        sides[side] = ARENA_NEW(call->arena, struct side_source, 1);
    struct operand operands[2];
    if (!operands_resolve(call->arena, ab->dependency, call->operands, call->operand_count,
                          operands, call->error) ||
        !resolve_side(call, ab, &operands[REF], REF, false, sides[REF]) ||
        !resolve_side(call, ab, &operands[CMP], CMP, false, sides[CMP]) ||
        !configure_together(call, ab, operands, sides) ||
        !sides_check_builds(ab->measuring.loop, sides, call->error))
        return false;
    ab_use_reference_policy(call, ab, sides[REF]->revision.commit);
    const struct revision *revision =
        sides[CMP]->revision.commit ? &sides[CMP]->revision : &sides[REF]->revision;
    if (revision->commit)
        cache_trim(&revision->cache, revision->cache.limit);
    return true;
}

void ab_record_sides(struct invocation *call, struct ab *ab, struct side_source *const sides[2],
                     struct result *result)
{
    side_record_commit(call->arena, sides[REF], result->reference);
    side_record_commit(call->arena, sides[CMP], result);
    judging_record(ab->judging, result);
}
