#include "compare/history/findings.h"

#include "compare/explain.h"
#include "compare/report/row_options.h"
#include "compare/report/words.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Noise leaves a step's place uncertain, so steps of other series may pull it to their commit. They
 * never pull it to a place that is e^4, or 55, times less likely than its own best. */
#define MOST_PENALTY 4.0

struct step_search {
    struct findings *findings;
    struct step_rule rule;
};

static void search_series(void *context, const struct stored_series *series)
{
    const struct step_search *search = context;
    struct findings *findings = search->findings;
    struct arena scratch = {0};
    struct step *steps = NULL;
    findings->series_count++;
    double *values = ARENA_NEW(&scratch, double, series->count);
    for (size_t i = 0; i < series->count; i++)
        values[i] = series->points[i].value;
    const size_t count = find_steps(&scratch, values, series->count, &search->rule, &steps);
    for (size_t i = 0; i < count; i++) {
        struct found_step *found =
            ARENA_APPEND(findings->history->store.arena, findings->steps, findings->step_count);
        *found =
            (struct found_step){.row = series->row, .metric = series->metric, .step = steps[i]};
        for (size_t k = 0; k < COUNT_OF(found->near); k++) {
            const size_t at = steps[i].at + k - STEP_REACH - 1;
            if (at < series->count)
                found->near[k] =
                    (struct point_origin){series->points[at].run, series->points[at].setup};
        }
    }
    arena_free(&scratch);
}

static size_t commit_of_place(const struct history *history, const struct found_step *found,
                              size_t place)
{
    return history->runs[found->near[place + 1].run].commit;
}

/* The probability that the step lies at this place, going by its own series alone. */
static double chance_at(const struct step *step, size_t place)
{
    return step->chance * expf(-step->penalty[place]);
}

/* Each step that is not yet placed spreads one vote over the commits that it may lie at. Gives the
 * commit with the most votes, among those that are the likeliest place of some step. */
static size_t vote(const struct findings *findings, double *votes)
{
    const struct history *history = findings->history;
    const struct found_step *end = findings->steps + findings->step_count;
    size_t best = 0;
    double most = 0;
    memset(votes, 0, history->commit_count * sizeof *votes);
    for (const struct found_step *found = findings->steps; found < end; found++)
        for (size_t place = 0; !found->is_placed && place < COUNT_OF(found->step.penalty); place++)
            if (found->step.penalty[place] < MOST_PENALTY)
                votes[commit_of_place(history, found, place)] += chance_at(&found->step, place);
    for (const struct found_step *found = findings->steps; found < end; found++) {
        const size_t commit = commit_of_place(history, found, STEP_REACH);
        if (!found->is_placed && votes[commit] > most) {
            best = commit;
            most = votes[commit];
        }
    }
    return best;
}

/* How far the other steps at a commit can pull one more to it. They count only as far as they
 * exceed, by three deviations, the number that chance would put at any commit. */
static double penalty_allowed_by(double others, double by_chance)
{
    return log1p(fmax(others - by_chance - 3 * sqrt(by_chance), 0) / by_chance);
}

static bool place_at(const struct history *history, struct found_step *found, size_t commit,
                     double votes, double by_chance)
{
    double least = MOST_PENALTY;
    for (size_t place = 0; place < COUNT_OF(found->step.penalty); place++) {
        const double penalty = found->step.penalty[place];
        if (penalty < least && commit_of_place(history, found, place) == commit &&
            penalty <= penalty_allowed_by(votes - chance_at(&found->step, place), by_chance)) {
            least = penalty;
            found->before = found->near[place];
            found->after = found->near[place + 1];
            found->is_placed = true;
        }
    }
    return found->is_placed;
}

/* Makes the next finding from the steps that are not yet placed. It is empty once all are. */
static struct finding gather(struct findings *findings, double *votes)
{
    const struct history *history = findings->history;
    struct finding finding = {.commit = vote(findings, votes)};
    double by_chance = 0;
    for (size_t commit = 0; commit < history->commit_count; commit++)
        by_chance += votes[commit] / (double)history->commit_count;
    for (size_t i = 0; i < findings->step_count; i++) {
        struct found_step *found = &findings->steps[i];
        if (!found->is_placed &&
            place_at(history, found, finding.commit, votes[finding.commit], by_chance)) {
            *ARENA_APPEND(findings->history->store.arena, finding.steps, finding.count) = found;
            finding.worse_count += step_is_worse(found);
        }
    }
    return finding;
}

static void note_setups(const struct history *history, struct finding *finding)
{
    static const char *const names[SETUP_PARTS] = {"driver", "compiler", "compiler flags", "CCCL",
                                                   "card",   "CPU",      "cache mode"};
    struct arena *arena = history->store.arena;
    for (int part = 0; part < SETUP_PARTS; part++) {
        for (size_t i = 0; i < finding->count; i++) {
            const char *before = history->setups[finding->steps[i]->before.setup].parts[part];
            const char *after = history->setups[finding->steps[i]->after.setup].parts[part];
            if (before && after && strcmp(before, after) != 0) {
                *ARENA_APPEND(arena, finding->new_setup, finding->new_setup_count) =
                    arena_format(arena, "%s %s to %s", names[part], before, after);
                break;
            }
        }
    }
}

const char *explain_step(struct arena *arena, struct history *history,
                         const struct found_step *found)
{
    struct result_row before = {0};
    struct result_row after = {0};
    if (found->metric->unit != UNIT_SECONDS)
        return NULL;
    load_work(history, arena, found->before.run, found->row, &before);
    load_work(history, arena, found->after.run, found->row, &after);
    const struct explanation *why =
        before.work_count && after.work_count
            ? explain_change(arena, &before, &after, found->step.after - found->step.before)
            : NULL;
    return why ? why->text : NULL;
}

static int greatest_first(const void *left, const void *right)
{
    const struct found_step *one = *(const struct found_step *const *)left;
    const struct found_step *other = *(const struct found_step *const *)right;
    const double lead = fabs(one->step.change) - fabs(other->step.change);
    return lead > 0 ? -1 : lead < 0 ? 1 : (one > other) - (one < other);
}

static int oldest_first(const void *left, const void *right)
{
    const size_t one = ((const struct finding *)left)->commit;
    const size_t other = ((const struct finding *)right)->commit;
    return (one > other) - (one < other);
}

struct findings find_findings(struct history *history, const struct series_choice *choice,
                              struct step_rule rule)
{
    struct arena *arena = history->store.arena;
    size_t most_series = 0;
    struct findings findings = {.history = history,
                                .chosen = choose_series(history, choice, &most_series)};
    if (!findings.chosen)
        return findings;
    rule.false_alarm /= (double)most_series;
    history_read(history, &(struct series_reader){findings.chosen, search_series,
                                                  &(struct step_search){&findings, rule}});

    if (!findings.series_count)
        store_fail(&history->store, "no series matches the options");

    double *votes = ARENA_NEW(arena, double, history->commit_count);
    for (struct finding finding; (finding = gather(&findings, votes)).count;) {
        qsort((void *)finding.steps, finding.count, sizeof *finding.steps, greatest_first);
        note_setups(history, &finding);
        finding.explanation = explain_step(arena, history, finding.steps[0]);
        *ARENA_APPEND(arena, findings.items, findings.count) = finding;
    }
    if (findings.count)
        qsort(findings.items, findings.count, sizeof *findings.items, oldest_first);
    return findings;
}

const char *findings_scope(struct arena *arena, const struct history *history)
{
    const char *scope = counted(arena, history->commit_count, "commit");
    if (history->line)
        scope = arena_format(arena, "%s along %s", scope, history->line);
    if (history->commits_elsewhere)
        scope = arena_format(arena, "%s (and not the %zu elsewhere, which --branch can follow)",
                             scope, history->commits_elsewhere);
    return scope;
}

const char *bisect_command_for(struct arena *arena, const struct history *history,
                               const struct found_step *found)
{
    const char *good = commit_of(history, found->before)->name;
    const char *bad = commit_of(history, found->after)->name;
    const struct graph_commit *known = graph_commit(&history->graph, bad);
    if (!is_commit_hash(good) || !is_commit_hash(bad) || !strcmp(good, bad) ||
        (known && known->parent && !strcmp(known->parent, good)))
        return NULL;
    const struct result_row axes = stored_axes(arena, found->row);
    const struct compared_row row = {.named = &axes};
    const struct group rows = {.members = (const void *[]){&row}, .count = 1};
    /* For an improvement the ends trade places, since bisect looks for a slowdown. */
    const char *command = arena_format(
        arena, "warpmark bisect %.12s %.12s -b %s", step_is_worse(found) ? good : bad,
        step_is_worse(found) ? bad : good, escape_shell(arena, stored_title(arena, found->row)));
    command = joined(arena, command, " ", options_for_rows(arena, &rows).items[0]);
    if (found->metric == stored_time_metric(found->row))
        return command;
    return arena_format(arena, "%s --metric %s", command, escape_shell(arena, found->metric->name));
}

const char *finding_summary(struct arena *arena, const struct finding *finding)
{
    const size_t better = finding->count - finding->worse_count;
    if (better && finding->worse_count)
        return arena_format(arena, "%zu series worse, %zu better", finding->worse_count, better);
    return arena_format(arena, "%zu series %s", finding->count, better ? "better" : "worse");
}

const char *step_interval(struct arena *arena, const struct step *step)
{
    if (!isfinite(step->low) || !isfinite(step->high))
        return "";
    return arena_format(arena, "%s to %s", format_signed_percent(arena, step->low),
                        format_signed_percent(arena, step->high));
}
