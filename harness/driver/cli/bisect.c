/* `bisect` compares the two ends to choose the rows that it will time, searches the line between
 * them, and then times each suspect against its parent. Only what that last table bears out is
 * named. A journal keeps each answer, so that --resume need not ask again. */
#include "compare/compare.h"
#include "compare/report/words.h"
#include "harness/driver/bisect/report.h"
#include "harness/driver/bisect/tracked_rows.h"
#include "harness/driver/cli/ab_settings.h"
#include "harness/driver/code/hash.h"
#include "harness/driver/process/child.h"
#include "harness/protocol/clock.h"
#include "results/text/escape.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum record_kind { RECORD_REPLY, RECORD_TRACKED_ROWS, RECORD_BUILT };

struct bisect {
    struct invocation *call;
    struct ab ab;
    struct commit_line line;
    struct cache cache;
    struct journal journal;
    struct side_source *builds; /* by commit */
    bool *is_new_build;         /* by commit: it was not in the cache before */
    struct tracked_rows tracked;
    struct bisect_answer *answers;
    size_t answer_count, step_count, build_count;
    double timing_seconds;
};

/* One comparison of two commits. */
struct trial {
    struct commit_span span;
    struct study study;
    struct result *result;
    const struct comparison *comparison;
    struct slow_rows slow;
};

static uint64_t record_key(enum record_kind kind, size_t older, size_t newer)
{
    return (uint64_t)kind << 60 | (uint64_t)older << 30 | newer;
}

static bool build(struct bisect *bisect, size_t commit)
{
    struct side_source *side = &bisect->builds[commit];
    if (side->catalogue.count)
        return true;
    const char *home = arena_format(bisect->call->arena, "%s/%s", bisect->cache.folder,
                                    bisect->line.hashes[commit]);
    if (access(home, F_OK) != 0) {
        bisect->is_new_build[commit] = true;
        if (!journal_add(&bisect->journal, record_key(RECORD_BUILT, commit, 0), (struct message){0},
                         bisect->call->error))
            return false;
    }
    bisect->build_count++;
    return ab_resolve(bisect->call, &bisect->ab, bisect->line.hashes[commit], side);
}

static bool plan(struct bisect *bisect, struct trial *trial)
{
    uint64_t hash = 0;
    const struct commit_span span = trial->span;
    if (!build(bisect, span.older) || !build(bisect, span.newer))
        return false;
    struct side_source *const sides[] = {&bisect->builds[span.older], &bisect->builds[span.newer]};
    bisect->ab.measuring.loop->notes = (struct name_set){0};
    return ab_plan(bisect->call, &bisect->ab, sides, &trial->study, &hash);
}

static struct result *measure(struct bisect *bisect, struct commit_span span, struct study *study)
{
    struct loop *loop = bisect->ab.measuring.loop;
    const double start = monotonic_seconds();
    ab_set_time_limit(&bisect->ab, start);
    /* A row needs many calls, so a call that takes half the time limit counts as hung. */
    loop->hang_timeout = fmin(loop_hang_timeout(loop), (loop->deadline - start) / 2);
    const bool measured = study_run(study, loop, bisect->call->error);
    loop_end(loop);
    bisect->timing_seconds += monotonic_seconds() - start;
    const char *const labels[] = {bisect->line.hashes[span.older], bisect->line.hashes[span.newer]};
    return measured ? study_result(study, loop, labels, (const char *const *)bisect->call->argv)
                    : NULL;
}

/* A call that hangs counts as slower only if it finishes at the older commit. A study stops at the
 * first side that fails, so the older one may have to be tried alone. */
static bool add_if_slower(struct bisect *bisect, struct trial *trial,
                          const struct compared_row *row)
{
    struct arena *arena = bisect->call->arena;
    const struct result_row *older = row->ref.row;
    if (!older)
        return true;
    if (call_hangs(row->cmp.row) && older->state == ROW_SKIPPED) {
        struct study alone = {.settings = trial->study.settings};
        study_add(arena, &alone, pair_of(&trial->study, row)->rows[REF], NULL);
        const struct result *result = measure(bisect, trial->span, &alone);
        if (!result)
            return false;
        older = result->reference->benchmarks->rows;
    }
    if (row->trend == VERDICT_SLOW || (call_hangs(row->cmp.row) && older->state == ROW_MEASURED))
        *ARENA_APPEND(arena, trial->slow.items, trial->slow.count) = row;
    return true;
}

static bool measure_and_judge(struct bisect *bisect, struct trial *trial)
{
    struct arena *arena = bisect->call->arena;
    trial->result = measure(bisect, trial->span, &trial->study);
    if (!trial->result)
        return false;
    struct side_source *const sides[] = {&bisect->builds[trial->span.older],
                                         &bisect->builds[trial->span.newer]};
    ab_record_sides(bisect->call, &bisect->ab, sides, trial->result);
    const struct result_pair files = {.ref = trial->result->reference, .cmp = trial->result};
    trial->comparison = compare_results(arena, arena_copy(arena, &files, 1, sizeof files), 1,
                                        judging_resolve(bisect->ab.judging), bisect->call->error);
    for (size_t i = 0; trial->comparison && i < trial->comparison->table_count; i++)
        for (size_t k = 0; k < trial->comparison->tables[i].row_count; k++)
            if (!add_if_slower(bisect, trial, &trial->comparison->tables[i].rows[k]))
                return false;
    return trial->comparison;
}

/* A failed checkout is the machine's fault, as with a full disk, so the commit is not skipped. */
static bool cannot_check_out(const struct bisect *bisect, size_t commit)
{
    const struct revision *revision = &bisect->builds[commit].revision;
    return revision->commit && !revision->folder && !revision->is_broken;
}

static enum reply compare_span(struct bisect *bisect, struct commit_span span)
{
    struct error *error = bisect->call->error;
    struct trial trial = {.span = span};
    if (!plan(bisect, &trial))
        return interrupted() || cannot_check_out(bisect, span.older) ||
                       cannot_check_out(bisect, span.newer)
                   ? REPLY_STOP
                   : REPLY_UNTESTABLE;
    narrow_study(bisect->call->arena, &trial.study, bisect->tracked);
    if (!trial.study.count) {
        error_set(error, "it lacks the rows that are slower");
        return REPLY_UNTESTABLE;
    }
    /* A result that cannot be judged means that the commit skips these rows. */
    if (!measure_and_judge(bisect, &trial))
        return trial.result && !trial.comparison ? REPLY_UNTESTABLE : REPLY_STOP;
    if (trial.slow.count)
        return REPLY_SLOWER;
    const struct comparison *comparison = trial.comparison;
    const struct compared_row *first = comparison->tables->rows;
    error_set(error, "%s", first->reason ? first->reason : "its rows fail");
    return comparison->matched_count || comparison->counts[VERDICT_UNCHANGED] ||
                   call_hangs(first->ref.row) || call_hangs(first->cmp.row)
               ? REPLY_NOT_SLOWER
               : REPLY_UNTESTABLE;
}

static enum reply ask(void *context, struct commit_span span)
{
    struct bisect *bisect = context;
    struct arena *arena = bisect->call->arena;
    struct error *error = bisect->call->error;
    const uint64_t key = record_key(RECORD_REPLY, span.older, span.newer);
    struct message recorded;
    if (journal_read(&bisect->journal, key, arena, &recorded) && recorded.size == 1)
        return (enum reply)recorded.bytes[0];

    char reply = (char)compare_span(bisect, span);
    if (reply == REPLY_STOP ||
        !journal_add(&bisect->journal, key, (struct message){&reply, 1}, error))
        return REPLY_STOP;
    const char *const answers[] = {
        [REPLY_NOT_SLOWER] = "not slower",
        [REPLY_SLOWER] = "slower",
        [REPLY_UNTESTABLE] =
            arena_format(arena, "cannot be tested: %s", escape_terminal(arena, error->text))};
    if (!bisect->ab.measuring.loop->progress.quiet)
        fprintf(stderr, "bisect: %.12s..%.12s, %s: %s\n", bisect->line.hashes[span.older],
                bisect->line.hashes[span.newer], counted(arena, span.newer - span.older, "commit"),
                answers[(int)reply]);
    *error = (struct error){0};
    return (enum reply)reply;
}

/* Gives `ends` no result if the journal has the tracked rows already. */
static bool find_tracked_rows(struct bisect *bisect, struct trial *ends)
{
    struct arena *arena = bisect->call->arena;
    const uint64_t key = record_key(RECORD_TRACKED_ROWS, 0, 0);
    struct message recorded;
    if (journal_read(&bisect->journal, key, arena, &recorded) &&
        wire_decode(arena, recorded, tracked_rows_code, &bisect->tracked) && bisect->tracked.count)
        return true;
    if (!plan(bisect, ends) || !measure_and_judge(bisect, ends))
        return false;
    bisect->tracked =
        choose_tracked_rows(arena, &ends->study, ends->slow, ends->comparison->options);
    return !bisect->tracked.count ||
           journal_add(&bisect->journal, key,
                       wire_encode(arena, tracked_rows_code, &bisect->tracked),
                       bisect->call->error);
}

static const char *why_nothing_is_searched(struct arena *arena, const struct comparison *ends)
{
    if (ends->counts[VERDICT_FAIL] || ends->open_count)
        return arena_format(arena,
                            "Nothing was searched: %s failed or stayed undecided from the good "
                            "commit to the bad one, but none is SLOW.",
                            counted(arena, ends->counts[VERDICT_FAIL] + ends->open_count, "row"));
    return arena_format(arena,
                        "No slow commit: no row is SLOW%s from the good commit to the bad one.",
                        ends->options->budget_count ? " and over its budget" : "");
}

static void add_answer(struct bisect *bisect, struct culprit_words words, struct result *result)
{
    *ARENA_APPEND(bisect->call->arena, bisect->answers, bisect->answer_count) =
        (struct bisect_answer){words, result};
}

/* Each table is a fresh measurement of all the selected rows of the tracked rows' benchmarks. */
static bool confirm_culprits(struct bisect *bisect, const struct bisection *bisection)
{
    struct arena *arena = bisect->call->arena;
    struct trial trial = {0};
    for (size_t i = 0; i < bisection->culprit_count; i++) {
        trial = (struct trial){.span = bisection->culprits[i].span};
        if (!plan(bisect, &trial) || !measure_and_judge(bisect, &trial))
            return false;
        if (tracked_rows_confirm(arena, &trial.study, trial.slow, bisect->tracked))
            add_answer(bisect,
                       line_describe(&bisect->line, &bisection->culprits[i], !bisect->answer_count),
                       trial.result);
    }
    bisect->step_count = bisect->answer_count;
    if (!bisect->answer_count)
        add_answer(bisect,
                   (struct culprit_words){.sentence = arena_format(
                                              arena,
                                              "No commit is named: the search ended at "
                                              "%.12s..%.12s, which is not slower when timed again.",
                                              bisect->line.hashes[trial.span.older],
                                              bisect->line.hashes[trial.span.newer])},
                   trial.result);
    return true;
}

static bool find_answers(struct bisect *bisect)
{
    struct arena *arena = bisect->call->arena;
    const struct commit_line *line = &bisect->line;
    struct trial ends = {.span = {0, line->count - 1}};
    if (!find_tracked_rows(bisect, &ends))
        return false;
    if (!bisect->tracked.count) {
        add_answer(
            bisect,
            (struct culprit_words){.sentence = why_nothing_is_searched(arena, ends.comparison)},
            ends.result);
        return true;
    }
    narrow_selection(&bisect->ab.measuring.selection, bisect->tracked);
    narrow_judging(arena, judging_resolve(bisect->ab.judging), bisect->tracked);
    bisect->ab.settings.stop_at_budget = false;

    /* The good side's own commits are searched only if the bad side's are not to blame. A fix that
     * both sides got would otherwise be named as missing. */
    const struct commit_span bad_side = {line->fork, ends.span.newer};
    const enum reply reply = bad_side.older && bad_side.older < bad_side.newer
                                 ? ask(bisect, bad_side)
                                 : REPLY_NOT_SLOWER;
    struct bisection bisection = {
        .arena = arena, .ask = ask, .context = bisect, .suspects = line->touch_paths};
    return reply != REPLY_STOP &&
           bisect_commits(&bisection, reply == REPLY_SLOWER ? bad_side : ends.span) &&
           confirm_culprits(bisect, &bisection);
}

static enum exit_status find_and_report(struct bisect *bisect)
{
    struct arena *arena = bisect->call->arena;
    ab_use_reference_policy(bisect->call, &bisect->ab, bisect->line.hashes[0]);
    judging_resolve(bisect->ab.judging)->is_no_gate = true;
    if (!find_answers(bisect))
        return STATUS_UNABLE;
    const char *effort =
        arena_format(arena, "%s among %s, from %s and %.0f s of timing.",
                     counted(arena, bisect->step_count, "step"),
                     counted(arena, bisect->line.count - 1, "commit"),
                     counted(arena, bisect->build_count, "build"),
                     bisect->timing_seconds - bisect->ab.measuring.loop->seconds_waited);
    if (!report_answers(bisect->call, &bisect->ab, bisect->answers, bisect->answer_count, effort))
        return STATUS_UNABLE;
    return bisect->answers->words.names_commit ? STATUS_OK : STATUS_FAILED_ROWS;
}

static bool open_bisect_journal(struct bisect *bisect, bool resume)
{
    const struct invocation *call = bisect->call;
    uint64_t hash = hash_text(hash_text(0, bisect->line.hashes[0]),
                              bisect->line.hashes[bisect->line.count - 1]);
    for (const struct named_text *each = call->given.items;
         each < call->given.items + call->given.count; each++)
        if (strcmp(each->name, "resume") != 0)
            hash = hash_text(hash_text(hash, each->name), each->text ? each->text : "");
    return journal_open(&bisect->journal, call->arena,
                        arena_format(call->arena, "%s-bisect", bisect->cache.folder),
                        hash_digits(call->arena, hash), resume, call->error);
}

/* Resuming needs only the journal, which also lists the builds that a killed run left behind. */
static void remove_builds(struct bisect *bisect)
{
    for (size_t commit = 0; commit < bisect->line.count; commit++) {
        revision_release(&bisect->builds[commit].revision);
        if (bisect->is_new_build[commit] ||
            journal_has(&bisect->journal, record_key(RECORD_BUILT, commit, 0)))
            cache_remove(&bisect->cache, bisect->line.hashes[commit]);
    }
}

static const struct cli_option path_options[] = {
    {"path", 0, "PATH", "try the commits that touch it first; may be repeated", add_word, 0},
    {0},
};

static enum exit_status run(struct invocation *call)
{
    struct bisect bisect = {.call = call, .ab = ab_defaults(call)};
    struct word_list paths = {.arena = call->arena};
    const struct option_group groups[] = {{"Commits", path_options, &paths},
                                          AB_OPTION_GROUPS(bisect.ab),
                                          {for_other_commands, shard_options, NULL},
                                          {0}};
    enum exit_status status = STATUS_UNABLE;
    call->default_policy = ab_default_policy;
    if (!options_parse(call, groups, &status))
        return status;
    const bool resume = bisect.ab.outputs.resume;
    bisect.ab.outputs.resume = false;
    bisect.line = (struct commit_line){.arena = call->arena, .repository = bisect.ab.dependency};
    if ((call->operand_count != 2 &&
         !FAIL(call->error, "bisect needs two git revisions, GOOD and BAD")) ||
        !line_find(&bisect.line, call->operands[0], call->operands[1], paths.words, call->error) ||
        !cache_open(call->arena, bisect.ab.dependency, &bisect.cache, call->error) ||
        !outputs_claim(&bisect.ab.outputs, call->arena, call->error) ||
        !open_bisect_journal(&bisect, resume))
        return STATUS_UNABLE;
    bisect.builds = ARENA_NEW(call->arena, struct side_source, bisect.line.count);
    bisect.is_new_build = ARENA_NEW(call->arena, bool, bisect.line.count);

    catch_interrupts();
    status = find_and_report(&bisect);
    loop_end(bisect.ab.measuring.loop);
    if (interrupted()) {
        status = STATUS_INTERRUPTED;
        error_set(call->error, "stopped; repeat the command with --resume to go on");
    }
    forget_interrupt();
    remove_builds(&bisect);
    if (status < STATUS_UNABLE)
        outputs_drop_earlier(&bisect.ab.outputs, call->arena);
    else
        outputs_mention_earlier(&bisect.ab.outputs, call->arena, call->error);
    journal_close(&bisect.journal, status < STATUS_UNABLE);
    return status;
}

const struct command bisect_command = {"bisect", "GOOD BAD",
                                       "Find the commits that made benchmarks slower.", run};
