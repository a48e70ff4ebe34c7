#include "compare/facts.h"

#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>
#include <string.h>

/* As many digits as Linux's commit messages quote. */
enum { COMMIT_DIGITS = 12 };

struct side_commit side_commit(const struct comparison *comparison, bool of_ref)
{
    struct side_commit side = {0};
    for (size_t i = 0; i < comparison->file_count; i++) {
        const struct result *result = of_ref ? comparison->files[i].ref : comparison->files[i].cmp;
        side.uncommitted |= result->uncommitted;
        for (size_t k = 0; k < result->benchmark_count; k++) {
            const char *commit =
                result->commit ? result->commit : result->benchmarks[k].build.commit;
            if (!commit || !*commit || (side.commit && strcmp(side.commit, commit) != 0))
                return (struct side_commit){0};
            side.commit = commit;
        }
    }
    return side;
}

static const char *commit_label(struct arena *arena, struct side_commit side)
{
    if (!side.commit)
        return "of an unknown commit";
    const bool is_hash = !side.commit[strspn(side.commit, "0123456789abcdef")];
    return arena_format(arena, "commit %.*s%s", is_hash ? COMMIT_DIGITS : (int)strlen(side.commit),
                        side.commit, side.uncommitted ? " with uncommitted changes" : "");
}

static const char *state_commits(struct arena *arena, const struct comparison *comparison)
{
    const struct side_commit ref = side_commit(comparison, true);
    const struct side_commit cmp = side_commit(comparison, false);
    if (!ref.commit && !cmp.commit)
        return "";
    return arena_format(arena, "Ref is %s, and Cmp is %s.", commit_label(arena, ref),
                        commit_label(arena, cmp));
}

static const char *how_many_are(struct arena *arena, size_t count, const char *what)
{
    return count ? arena_format(arena, "%zu %s %s", count, count == 1 ? "is" : "are", what) : "";
}

/* What became of the rows that run other kernels. A row's tables for all metrics are adjacent. */
static const char *outcome_of_other_kernels(struct arena *arena,
                                            const struct comparison *comparison)
{
    size_t slower = 0;
    size_t undecided = 0;
    for (const struct compared_table *first = comparison->tables;
         first < comparison->tables + comparison->table_count; first += comparison->metric_count) {
        for (size_t k = 0; k < first->row_count; k++) {
            if (!runs_other_kernels(&first->rows[k]))
                continue;
            bool is_slower = false;
            bool is_undecided = false;
            for (size_t m = 0; m < comparison->metric_count; m++) {
                const struct compared_row *row = &first[m].rows[k];
                if (first[m].metric->exact)
                    continue;
                is_slower |= row->trend == VERDICT_SLOW ||
                             (row->budget && row->loss > row->budget->limit && !row->open);
                is_undecided |= row->open || (row->trend == VERDICT_UNKNOWN && !isnan(row->diff));
            }
            slower += is_slower;
            undecided += is_undecided && !is_slower;
        }
    }
    if (!slower && !undecided)
        return comparison->kernel_counts[KERNELS_DIFFER] == 1 ? "it is not slower"
                                                              : "none is slower";
    return joined(arena, how_many_are(arena, slower, "slower"), " and ",
                  how_many_are(arena, undecided, "undecided"));
}

static const char *state_kernels(struct arena *arena, const struct comparison *comparison)
{
    const size_t other = comparison->kernel_counts[KERNELS_DIFFER];
    const size_t same = comparison->kernel_counts[KERNELS_SAME];
    const size_t unknown = comparison->kernel_counts[KERNELS_UNKNOWN];
    if (!other && !same)
        return "";
    const char *text =
        other
            ? arena_format(arena, "%s run%s other kernels, and %s; %zu run%s the same",
                           counted(arena, other, "row"), other == 1 ? "s" : "",
                           outcome_of_other_kernels(arena, comparison), same, same == 1 ? "s" : "")
            : arena_format(arena, "%s run%s the same kernels on both sides",
                           counted(arena, same, "row"), same == 1 ? "s" : "");
    return unknown
               ? arena_format(arena, "%s; for %zu more, no kernels are recorded.", text, unknown)
               : arena_format(arena, "%s.", text);
}

struct resolutions find_resolutions(const struct comparison *comparison)
{
    struct resolutions found = {NAN, NAN, false};
    for (size_t i = 0; i < comparison->table_count; i++) {
        for (size_t k = 0; k < comparison->tables[i].row_count; k++) {
            const struct compared_row *row = &comparison->tables[i].rows[k];
            found.least = fmin(found.least, row->resolution);
            found.most = fmax(found.most, row->resolution);
            found.follow_budgets |= row->budget && row->resolution > row->budget->limit;
        }
    }
    return found;
}

static const char *state_rule(struct arena *arena, const struct comparison *comparison)
{
    const struct result_pairing *rule = &comparison->files->cmp->pairing;
    const struct resolutions resolutions = find_resolutions(comparison);
    const char *text = "";
    if (!files_are_paired(comparison->files))
        return text;
    if (rule->tolerance > 0)
        text = arena_format(arena,
                            "A row passes if its interval is under its budget plus a tolerance of "
                            "%s.",
                            short_percent(arena, rule->tolerance));
    if (!isnan(resolutions.most)) {
        const char *least = short_percent(arena, resolutions.least);
        const char *most = short_percent(arena, resolutions.most);
        text = joined(arena, text, " ",
                      arena_format(arena, "SAME means an interval within %s of zero%s.",
                                   strcmp(least, most) ? joined(arena, least, " to ", most) : most,
                                   strcmp(least, most) ? ", depending on the row" : ""));
    }
    if (rule->floor > 0)
        text = joined(arena, text, " ",
                      arena_format(arena,
                                   "Two processes of the same code differ by about %.*f us here.",
                                   rule->floor < 1e-6 ? 2 : 1, 1e6 * rule->floor));
    return text;
}

static const char *state_unchecked(struct arena *arena, const struct comparison *comparison)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->table_count; i += comparison->metric_count)
        for (size_t k = 0; k < comparison->tables[i].row_count; k++)
            count += row_is_unchecked(comparison->tables[i].rows[k].cmp.row);
    return unchecked_sentence(arena, count);
}

struct facts state_facts(struct arena *arena, const struct comparison *comparison)
{
    return (struct facts){{[FACT_KERNELS] = state_kernels(arena, comparison),
                           [FACT_COMMITS] = state_commits(arena, comparison),
                           [FACT_RULE] = state_rule(arena, comparison),
                           [FACT_UNCHECKED] = state_unchecked(arena, comparison)}};
}
