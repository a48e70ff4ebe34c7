#include "harness/driver/cli/ab.h"

#include "results/text/escape.h"

#include <stdio.h>
#include <string.h>

/* No program is started, so a -b that names none of them may mean a benchmark in any. */
static bool is_selected(struct arena *arena, const struct selection *selection,
                        struct side_source *const sides[2], const char *name)
{
    bool selected = !selection->benchmark_count;
    for (size_t i = 0; i < selection->benchmark_count && !selected; i++) {
        const char *pattern = selection->benchmarks[i].pattern;
        pattern = arena_text_n(arena, pattern, strcspn(pattern, "/"));
        selected = whole_name_matches(pattern, name) ||
                   (!catalogue_has_match(&sides[REF]->catalogue, pattern) &&
                    !catalogue_has_match(&sides[CMP]->catalogue, pattern));
    }
    return selected;
}

static const struct program *counterpart(struct side_source *const sides[2], int side,
                                         const struct program *program)
{
    const struct catalogue *other = &sides[!side]->catalogue;
    for (size_t i = 0; i < other->count; i++)
        if ((sides[REF]->is_one_program && sides[CMP]->is_one_program) ||
            !strcmp(other->programs[i].name, program->name))
            return &other->programs[i];
    return NULL;
}

/* Prints the programs that differ, and returns their number. */
static size_t print_changed(struct invocation *call, struct ab *ab,
                            struct side_source *const sides[2])
{
    size_t changed = 0;
    struct build_pair *builds =
        build_pair_new(call->arena, &sides[REF]->origin, &sides[CMP]->origin);
    for (int side = CMP; side >= REF; side--) {
        const struct catalogue *catalogue = &sides[side]->catalogue;
        for (const struct program *each = catalogue->programs;
             each < catalogue->programs + catalogue->count; each++) {
            const struct program *other = counterpart(sides, side, each);
            if (!is_selected(call->arena, &ab->measuring.selection, sides, each->name) ||
                (other && (side == REF || programs_are_same(builds, other, each))))
                continue;
            puts(escape_terminal(call->arena, each->name));
            changed++;
        }
    }
    return changed;
}

static enum exit_status run(struct invocation *call)
{
    struct ab ab = ab_defaults(call);
    const struct option_group groups[] = {{"Programs", selection_options, &ab.measuring.selection},
                                          {NULL, config_options, NULL},
                                          {"Building revisions", build_options, &ab},
                                          OTHER_JUDGES_OPTION_GROUPS,
                                          {0}};
    enum exit_status status = STATUS_UNABLE;
    struct side_source *sides[2];
    call->default_policy = ab_default_policy;
    if (!options_parse(call, groups, &status) || !ab_resolve_both(call, &ab, sides))
        return status;
    for (int side = REF; side <= CMP; side++)
        if (!catalogue_read_libraries(call->arena, &sides[side]->catalogue, call->error) ||
            !catalogue_libraries_are_own(&sides[side]->catalogue, call->error))
            return STATUS_UNABLE;
    const struct name_set *notes = &ab.measuring.loop->notes;
    for (size_t i = 0; i < notes->count; i++)
        fprintf(stderr, "warpmark: %s\n", escape_terminal(call->arena, notes->names[i]));
    return print_changed(call, &ab, sides) ? STATUS_FAILED_ROWS : STATUS_OK;
}

const struct command changed_command = {
    "changed", AB_OPERANDS,
    "Name the programs whose code differs, with no GPU; exit with 1 if any does.", run};
