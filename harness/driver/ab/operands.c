#include "harness/driver/ab/operands.h"

#include "harness/driver/plan/catalogue.h"
#include "harness/driver/project/git.h"

#include <string.h>
#include <unistd.h>

static const char *own_benchmark(struct arena *arena, const char *name)
{
    struct catalogue own;
    struct error none_built;
    if (!catalogue_find(arena, NULL, 0, &own, &none_built))
        return NULL;
    for (size_t i = 0; i < own.count; i++)
        if (!strcmp(own.programs[i].name, name))
            return own.programs[i].start.path;
    return NULL;
}

static bool is_shallow(struct arena *arena, const char *repository)
{
    struct error ignored;
    const char *answer =
        git_output(arena, repository, WORDS("rev-parse", "--is-shallow-repository"), &ignored);
    return answer && !strcmp(answer, "true");
}

static const char *how_to_fetch(struct arena *arena, const char *repository)
{
    return is_shallow(arena, repository)
               ? "; this clone is shallow, so fetch the rest with `git fetch --unshallow origin "
                 "'+refs/heads/*:refs/remotes/origin/*'`, or `fetch-depth: 0` in GitHub Actions"
               : "";
}

static bool is_in_repository(struct arena *arena, const char *repository, struct error *error)
{
    if (git_output(arena, repository, WORDS("rev-parse", "--git-dir"), error))
        return true;
    return !repository && strstr(error->text, "not a git repository") &&
           FAIL(error,
                "this folder is not in a git repository, so there are no revisions to build; "
                "start in your project's clone, or name two build folders or programs");
}

static bool find_commit(struct arena *arena, const char *repository, const char *name,
                        const char **commit, struct error *error)
{
    return revision_resolve(arena, repository, name, commit, error) &&
           (*commit ||
            (!strcmp(name, "HEAD")
                 ? FAIL(error, "the repository has no commit yet; make one first")
                 : FAIL(error, "%s is no git revision%s", name,
                        access(name, F_OK)
                            ? how_to_fetch(arena, repository)
                            : "; a folder or program needs a second operand to be compared with")));
}

bool operand_resolve(struct arena *arena, const char *repository, const char *word,
                     struct operand *operand, struct error *error)
{
    const bool is_path = !repository && access(word, F_OK) == 0;
    *operand = (struct operand){.label = word, .path = is_path ? word : own_benchmark(arena, word)};
    if (operand->path && !is_path)
        return true;
    if (!revision_resolve(arena, repository, word, &operand->commit, error) && !is_path)
        return FAIL_WITHIN(error, "%s is no built benchmark, file or folder, and git cannot tell",
                           word);
    if (is_path && operand->commit)
        return FAIL(error, "%s is both a path and a git revision; write ./%s or %s^0", word, word,
                    word);
    if (is_path || operand->commit)
        return true;
    if (!is_in_repository(arena, repository, error))
        return FAIL_WITHIN(error, "%s is no built benchmark, file or folder", word);
    return FAIL(error, "%s is no built benchmark, file, folder or git revision%s", word,
                how_to_fetch(arena, repository));
}

static bool exists(struct arena *arena, const char *repository, const char *ref)
{
    struct error ignored;
    return git_output(arena, repository, WORDS("show-ref", "--verify", ref), &ignored);
}

/* The default branch as each remote has it, and the local one, since any may be furthest ahead. The
 * local one is left out while it is checked out, so that unpushed commits count as the change. */
static const char *const *default_branches(struct arena *arena, const char *repository)
{
    struct error ignored;
    const char *remote_head =
        git_output(arena, repository, WORDS("symbolic-ref", "refs/remotes/origin/HEAD"), &ignored);
    const char *configured =
        git_output(arena, repository, WORDS("config", "init.defaultBranch"), &ignored);
    const char *current =
        git_output(arena, repository, WORDS("branch", "--show-current"), &ignored);
    const char *const names[] = {remote_head ? remote_head + strlen("refs/remotes/origin/") : NULL,
                                 "main", "master", configured};
    const char *const *branches = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !branches; i++) {
        for (const char *const *remote = WORDS("upstream", "origin"); names[i] && *remote; remote++)
            if (exists(arena, repository,
                       arena_format(arena, "refs/remotes/%s/%s", *remote, names[i])))
                branches = words_join(arena, branches,
                                      WORDS(arena_format(arena, "%s/%s", *remote, names[i])));
        if (names[i] && exists(arena, repository, arena_format(arena, "refs/heads/%s", names[i])) &&
            !(branches && current && !strcmp(current, names[i])))
            branches = words_join(arena, branches, WORDS(names[i]));
    }
    return branches;
}

static bool find_merge_base(struct arena *arena, const char *repository,
                            const char *const *branches, const struct operand *cmp,
                            struct operand *ref, struct error *error)
{
    const char *const *command = words_join(arena, WORDS("merge-base", cmp->commit), NULL);
    for (const char *const *branch = branches; *branch; branch++) {
        const char *commit = NULL;
        if (!find_commit(arena, repository, *branch, &commit, error))
            return false;
        command = words_join(arena, command, WORDS(commit));
    }
    *ref = (struct operand){.label = arena_format(arena, "the merge base with %s", *branches),
                            .commit = git_output(arena, repository, command, error)};
    return ref->commit || FAIL(error, "%s and %s have no merge base%s", *branches, cmp->label,
                               is_shallow(arena, repository)
                                   ? how_to_fetch(arena, repository)
                                   : ", as their histories are unrelated; name both revisions");
}

static bool resolve_range(struct arena *arena, const char *repository, const char *range,
                          struct operand operands[2], struct error *error)
{
    const char *dots = strstr(range, "..");
    const bool has_three = dots[2] == '.';
    const char *ends[] = {arena_text_n(arena, range, (size_t)(dots - range)), dots + 2 + has_three};
    for (int side = 0; side < 2; side++) {
        operands[side] = (struct operand){.label = *ends[side] ? ends[side] : "HEAD"};
        if (!find_commit(arena, repository, operands[side].label, &operands[side].commit, error))
            return false;
    }
    return !has_three || find_merge_base(arena, repository, WORDS(operands[0].label), &operands[1],
                                         &operands[0], error);
}

bool operands_resolve(struct arena *arena, const char *repository, char *const *words, size_t count,
                      struct operand operands[2], struct error *error)
{
    if (count > 2)
        return FAIL(error, "give at most two operands: REF and CMP");
    if (count == 2)
        return operand_resolve(arena, repository, words[0], &operands[0], error) &&
               operand_resolve(arena, repository, words[1], &operands[1], error);
    if (!is_in_repository(arena, repository, error))
        return false;
    if (count && strstr(words[0], "..") && access(words[0], F_OK) != 0)
        return resolve_range(arena, repository, words[0], operands, error);

    operands[1] = (struct operand){.label = "the working tree", .is_working_tree = true};
    if (!find_commit(arena, repository, "HEAD", &operands[1].commit, error))
        return false;
    const char *const *branches = count ? WORDS(words[0]) : default_branches(arena, repository);
    if (!branches)
        return FAIL(error,
                    "there is no default branch to compare with (origin/HEAD, main or master), so "
                    "name the base branch%s",
                    how_to_fetch(arena, repository));
    return find_merge_base(arena, repository, branches, &operands[1], &operands[0], error);
}
