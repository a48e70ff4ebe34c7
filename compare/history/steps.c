/* Seeded binary segmentation of a running median proposes too many cuts. The least significant cut
 * is then dropped, again and again, until all that remain are significant. */
#include "compare/history/steps.h"

#include "compare/history/levels.h"

#include <math.h>
#include <string.h>

#define PROPOSAL_DEVIATIONS 3.5

const struct step_rule default_step_rule = {.false_alarm = 0.05, .min_effect = 0.01};

struct cut {
    struct step step;
    double log_chance; /* NAN until it is weighed between its present neighbours */
};

struct cut_search {
    struct arena *arena;
    const struct step_rule *rule;
    const double *values;
    size_t count;
    double *room;     /* for sorting */
    double *sums;     /* of the smoothed values before each index */
    double deviation; /* of their noise */
    double least;     /* the smallest shift in them that is worth a cut */
    struct cut *cuts; /* with one at each end of the series */
    size_t cut_count;
};

/* A running median removes spikes and keeps edges. Logarithms make noise alike at all levels. */
static void smooth(struct cut_search *search)
{
    enum { WINDOW = 2 * SHORTEST_LEVEL - 1 };
    size_t count = search->count;
    bool positive = true;
    for (size_t i = 0; i < count; i++)
        positive = positive && search->values[i] > 0;
    double *scaled = ARENA_NEW(search->arena, double, count);
    for (size_t i = 0; i < count; i++)
        scaled[i] = positive ? log(search->values[i]) : search->values[i];
    for (size_t i = 0; i < count; i++) {
        size_t first = i < WINDOW / 2 ? 0 : i - WINDOW / 2;
        first = first + WINDOW > count ? count - WINDOW : first;
        search->sums[i + 1] =
            search->sums[i] + level_median(level_of(scaled + first, WINDOW, search->room));
    }
    for (size_t i = 0; i + 1 < count; i++)
        scaled[i] = fabs(scaled[i + 1] - scaled[i]);
    search->deviation =
        level_median(level_of(scaled, count - 1, search->room)) * MAD_TO_DEVIATION / M_SQRT2;
    search->least = positive ? log1p(search->rule->min_effect) / 2 : 0;
}

static void scan_window(const struct cut_search *search, size_t first, size_t end, size_t *best,
                        double *best_gain)
{
    const double *sums = search->sums;
    for (size_t at = first + SHORTEST_LEVEL; at + SHORTEST_LEVEL <= end; at++) {
        double left = (double)(at - first);
        double right = (double)(end - at);
        double shift = (sums[end] - sums[at]) / right - (sums[at] - sums[first]) / left;
        double gain = shift * shift * left * right / (left + right);
        if (gain > *best_gain && fabs(shift) > search->least) {
            *best = at;
            *best_gain = gain;
        }
    }
}

/* Windows of every scale, since a step and its revert cancel in a wide one. Gives 0 for none. */
static size_t best_cut(const struct cut_search *search, size_t first, size_t end)
{
    size_t best = 0;
    double gain = pow(PROPOSAL_DEVIATIONS * search->deviation, 2);
    for (size_t width = end - first; width / 2 >= SHORTEST_LEVEL; width /= 2)
        for (size_t start = first; start + width / 2 < end; start += width / 2)
            scan_window(search, start, start + width < end ? start + width : end, &best, &gain);
    return best;
}

static void propose_cuts(struct cut_search *search)
{
    struct cut *cuts = search->cuts;
    for (size_t i = 1; i < search->cut_count;) {
        size_t at = best_cut(search, cuts[i - 1].step.at, cuts[i].step.at);
        if (!at) {
            i++;
            continue;
        }
        memmove(cuts + i + 1, cuts + i, (search->cut_count++ - i) * sizeof *cuts);
        cuts[i] = (struct cut){.step.at = at, .log_chance = NAN};
    }
}

static void split(const struct cut_search *search, const struct cut *cut, struct level levels[2])
{
    for (int i = 0; i < 2; i++) {
        size_t first = cut[i - 1].step.at;
        levels[i] = level_of(search->values + first, cut[i].step.at - first, search->room + first);
    }
}

/* The median of the step's possible places, which is nearer to the truth on average than the
 * likeliest place is. A score divided by the noise's variance is a log-likelihood. */
static size_t middle_place(const double *score, size_t first, size_t last, size_t likeliest,
                           double variance)
{
    double half = 0;
    for (size_t at = first; at <= last; at++)
        half += exp((score[at] - score[likeliest]) / variance) / 2;
    for (size_t at = first; at <= last; at++)
        if ((half -= exp((score[at] - score[likeliest]) / variance)) <= 0)
            return at;
    return likeliest; /* without noise */
}

/* Moves the cut to where the level changes. Values are clipped to two deviations beyond
 * the two levels, so that a spike cannot drag the cut along. */
static void place(const struct cut_search *search, struct cut *cut)
{
    struct level levels[2];
    split(search, cut, levels);
    double before = level_median(levels[0]);
    double after = level_median(levels[1]);
    size_t first = cut[-1].step.at;
    size_t end = cut[1].step.at;
    double *score = search->room;
    for (size_t i = first; i < end; i++)
        score[i] = fabs(search->values[i] - (i < cut->step.at ? before : after));
    double deviation = level_median(level_of(score + first, end - first, score + search->count));
    deviation *= MAD_TO_DEVIATION;

    double limit = fabs(after - before) / 2 + 2 * deviation;
    size_t best = first + SHORTEST_LEVEL;
    score[first] = 0;
    for (size_t at = first + 1; at + SHORTEST_LEVEL <= end; at++) {
        double offset = fmax(-limit, fmin(limit, search->values[at - 1] - (before + after) / 2));
        score[at] = score[at - 1] - offset * (after - before);
        if (at > best && score[at] > score[best])
            best = at;
    }
    cut->step.at = best = middle_place(score, first + SHORTEST_LEVEL, end - SHORTEST_LEVEL, best,
                                       deviation * deviation);
    double all_places = 0;
    for (size_t i = 0; i < COUNT_OF(cut->step.penalty); i++) {
        size_t at = best + i - STEP_REACH;
        bool possible = at >= first + SHORTEST_LEVEL && at <= end - SHORTEST_LEVEL;
        double loss = possible ? score[best] - score[at] : INFINITY;
        cut->step.penalty[i] = loss > 0 ? (float)(loss / (deviation * deviation)) : 0;
        all_places += expf(-cut->step.penalty[i]);
    }
    cut->step.chance = 1 / all_places;
}

static void weigh(const struct cut_search *search, struct cut *cut)
{
    struct step *step = &cut->step;
    struct level levels[2];
    place(search, cut);
    split(search, cut, levels);
    step->before = level_median(levels[0]);
    step->after = level_median(levels[1]);
    double unit = fabs(step->before);
    double ratio = unit > 0 ? fabs(step->after) / unit : 0;
    double shift = step->after - step->before;
    step->change = shift / unit;
    step->low =
        (shift - hypot(level_margin(levels[1], -1), ratio * level_margin(levels[0], 1))) / unit;
    step->high =
        (shift + hypot(level_margin(levels[1], 1), ratio * level_margin(levels[0], -1))) / unit;
    bool matters = shift != 0 && fabs(step->change) >= search->rule->min_effect;
    cut->log_chance = matters ? levels_log_chance(levels[shift < 0], levels[shift > 0]) : INFINITY;
}

static void drop_weak_cuts(struct cut_search *search)
{
    /* Bonferroni's correction: the cut could have been at any place, and in either direction. */
    double needed = log(search->rule->false_alarm / (2 * (double)search->count));
    struct cut *cuts = search->cuts;
    while (search->cut_count > 2) {
        size_t weakest = 1;
        for (size_t i = 1; i + 1 < search->cut_count; i++) {
            if (isnan(cuts[i].log_chance))
                weigh(search, &cuts[i]);
            if (cuts[i].log_chance > cuts[weakest].log_chance)
                weakest = i;
        }
        if (cuts[weakest].log_chance <= needed)
            return;
        memmove(cuts + weakest, cuts + weakest + 1, (--search->cut_count - weakest) * sizeof *cuts);
        cuts[weakest - 1].log_chance = cuts[weakest].log_chance = NAN;
    }
}

size_t find_steps(struct arena *arena, const double *values, size_t count,
                  const struct step_rule *rule, struct step **steps)
{
    *steps = NULL;
    if (count / 2 < SHORTEST_LEVEL)
        return 0;
    struct arena scratch = {0};
    struct cut_search search = {.arena = &scratch,
                                .rule = rule,
                                .values = values,
                                .count = count,
                                .room = ARENA_NEW(&scratch, double, 2 * count),
                                .sums = ARENA_NEW(&scratch, double, count + 1),
                                .cuts = ARENA_NEW(&scratch, struct cut, count / SHORTEST_LEVEL + 1),
                                .cut_count = 2};
    search.cuts[1].step.at = count;
    smooth(&search);
    propose_cuts(&search);
    drop_weak_cuts(&search);
    size_t step_count = search.cut_count - 2;
    *steps = ARENA_NEW(arena, struct step, step_count);
    for (size_t i = 0; i < step_count; i++)
        (*steps)[i] = search.cuts[i + 1].step;
    arena_free(&scratch);
    return step_count;
}
