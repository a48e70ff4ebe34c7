#include "compare/compare.h"
#include "compare/report/words.h"
#include "harness/driver/bisect/line.h"
#include "harness/driver/bisect/witnesses.h"
#include "harness/driver/cli/ab.h"
#include "harness/driver/code/fingerprint.h"
#include "harness/driver/process/child.h"
#include "harness/protocol/clock.h"

#include "results/text/escape.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* What the notebook holds, besides the reply to each question. */
enum { NOTE_WITNESSES = ASK_WHETHER_SLOWER + 1, NOTE_BUILT };

struct bisect {
    struct invocation *call;
    struct ab ab;
    struct commit_line line;
    struct cache cache;
    struct journal notebook;
    struct side_source *builds; /* by commit */
    bool *is_ours;              /* its build was not in the cache before */
    struct witnesses witnesses;
    size_t build_count;
    double timing_seconds;
};

static uint64_t note_key(int kind, size_t older, size_t newer)
{
    return (uint64_t)kind << 60 | (uint64_t)older << 30 | newer;
}

static const char *home_of(const struct bisect *bisect, size_t commit)
{
    return arena_format(bisect->call->arena, "%s/%s", bisect->cache.folder,
                        bisect->line.hashes[commit]);
}

static bool build(struct bisect *bisect, size_t commit)
{
    struct side_source *side = &bisect->builds[commit];
    if (side->catalogue.count)
        return true;
    if (access(home_of(bisect, commit), F_OK) != 0) {
        bisect->is_ours[commit] = true;
        if (!journal_add(&bisect->notebook, note_key(NOTE_BUILT, commit, 0), (struct message){0},
                         bisect->call->error))
            return false;
    }
    bisect->build_count++;
    return ab_resolve(bisect->call, &bisect->ab, bisect->line.hashes[commit], side);
}

static bool plan(struct bisect *bisect, size_t older, size_t newer, struct study *study)
{
    uint64_t hash = 0;
    if (!build(bisect, older) || !build(bisect, newer))
        return false;
    struct side_source *const sides[] = {&bisect->builds[older], &bisect->builds[newer]};
    bisect->ab.measuring.loop->notes = (struct name_set){0};
    return ab_plan(bisect->call, &bisect->ab, sides, study, &hash);
}

static const struct result *measure(struct bisect *bisect, size_t older, size_t newer,
                                    struct study *study)
{
    struct loop *loop = bisect->ab.measuring.loop;
    const double start = monotonic_seconds();
    loop->deadline = bisect->ab.budget > 0 ? start + bisect->ab.budget : INFINITY;
    const bool measured = study_run(study, loop, bisect->call->error);
    loop_end(loop);
    bisect->timing_seconds += monotonic_seconds() - start;
    const char *const labels[] = {bisect->line.hashes[older], bisect->line.hashes[newer]};
    return measured ? study_result(study, loop, labels, (const char *const *)bisect->call->argv)
                    : NULL;
}

static const struct comparison *measure_and_judge(struct bisect *bisect, size_t older, size_t newer,
                                                  struct study *study)
{
    const struct result *result = measure(bisect, older, newer, study);
    const struct result_pair files = {.ref = result ? result->reference : NULL, .cmp = result};
    struct arena *arena = bisect->call->arena;
    return result ? compare_results(arena, arena_copy(arena, &files, 1, sizeof files), 1,
                                    judging_settled(bisect->ab.judging), bisect->call->error)
                  : NULL;
}

/* That is the machine's fault, as with a full disk, and not the commit's. */
static bool cannot_check_out(const struct bisect *bisect, size_t commit)
{
    const struct revision *revision = &bisect->builds[commit].revision;
    return revision->commit && !revision->folder && !revision->is_broken;
}

static enum reply find_out(struct bisect *bisect, enum question question, size_t older,
                           size_t newer)
{
    struct study study;
    if (!plan(bisect, older, newer, &study))
        return interrupted() || cannot_check_out(bisect, older) || cannot_check_out(bisect, newer)
                   ? REPLY_STOP
                   : REPLY_UNTESTABLE;
    narrow_study(bisect->call->arena, &study, bisect->witnesses);
    bool differs = false;
    for (size_t i = 0; i < study.count; i++)
        differs |= !study.pairs[i].unchanged_code;
    if (!study.count) {
        error_set(bisect->call->error, "it lacks the rows that are slower");
        return REPLY_UNTESTABLE;
    }
    if (question == ASK_WHETHER_CODE_DIFFERS)
        return differs ? REPLY_YES : REPLY_NO;

    const struct comparison *comparison = measure_and_judge(bisect, older, newer, &study);
    if (!comparison)
        return REPLY_STOP;
    for (const struct compared_table *table = comparison->tables;
         table < comparison->tables + comparison->table_count; table++)
        for (size_t i = 0; i < table->row_count; i++)
            if (table->rows[i].trend == VERDICT_SLOW)
                return REPLY_YES;
    error_set(bisect->call->error, "its rows fail or are skipped");
    return comparison->matched_count ? REPLY_NO : REPLY_UNTESTABLE;
}

static enum reply ask(void *context, enum question question, size_t older, size_t newer)
{
    static const char *const replies[][2] = {{"the same code", "other code"},
                                             {"not slower", "slower"}};
    struct bisect *bisect = context;
    struct error *error = bisect->call->error;
    const uint64_t key = note_key(question, older, newer);
    struct message noted;
    if (journal_read(&bisect->notebook, key, bisect->call->arena, &noted) && noted.size == 1)
        return (enum reply)noted.bytes[0];

    char reply = (char)find_out(bisect, question, older, newer);
    if (reply == REPLY_STOP ||
        !journal_add(&bisect->notebook, key, (struct message){&reply, 1}, error))
        return REPLY_STOP;
    if (!bisect->ab.measuring.loop->progress.quiet &&
        (reply != REPLY_YES || question == ASK_WHETHER_SLOWER))
        fprintf(stderr, "bisect: %.12s..%.12s, %s: %s%s\n", bisect->line.hashes[older],
                bisect->line.hashes[newer], counted(bisect->call->arena, newer - older, "commit"),
                reply == REPLY_UNTESTABLE ? "cannot be tested: " : "",
                reply == REPLY_UNTESTABLE ? escape_terminal(bisect->call->arena, error->text)
                                          : replies[question][(int)reply]);
    *error = (struct error){0};
    return (enum reply)reply;
}

static bool confirm(struct bisect *bisect)
{
    struct arena *arena = bisect->call->arena;
    const size_t last = bisect->line.count - 1;
    const uint64_t key = note_key(NOTE_WITNESSES, 0, 0);
    struct message noted;
    struct study study;
    if (journal_read(&bisect->notebook, key, arena, &noted) &&
        wire_decode(arena, noted, witnesses_code, &bisect->witnesses))
        return true;
    const struct comparison *comparison =
        plan(bisect, 0, last, &study) ? measure_and_judge(bisect, 0, last, &study) : NULL;
    if (!comparison)
        return false;
    bisect->witnesses = choose_witnesses(arena, &study, comparison);
    if (bisect->witnesses.count)
        return journal_add(&bisect->notebook, key,
                           wire_encode(arena, witnesses_code, &bisect->witnesses),
                           bisect->call->error);
    printf("No slow commit: no row is SLOW%s from the first commit to the last.\n\n",
           comparison->options->budget_count ? " and over its budget" : "");
    return ab_report(bisect->call, &bisect->ab, comparison->files->cmp) < STATUS_UNABLE;
}

/* Each culprit's table is a fresh measurement of all the selected rows of its benchmarks. */
static enum exit_status report(struct bisect *bisect, const struct bisection *bisection)
{
    for (const struct culprit *each = bisection->culprits;
         each < bisection->culprits + bisection->culprit_count; each++) {
        struct study study;
        const struct result *result = plan(bisect, each->older, each->newer, &study)
                                          ? measure(bisect, each->older, each->newer, &study)
                                          : NULL;
        if (!result)
            return STATUS_UNABLE;
        line_print_culprit(&bisect->line, each, each == bisection->culprits, stdout);
        putchar('\n');
        if (ab_report(bisect->call, &bisect->ab, result) == STATUS_UNABLE)
            return STATUS_UNABLE;
        putchar('\n');
        outputs_drop_earlier(&bisect->ab.outputs, bisect->call->arena);
        bisect->ab.outputs = (struct outputs){0};
    }
    printf("%s among %s, from %s and %.0f s of timing.\n",
           counted(bisection->arena, bisection->culprit_count, "step"),
           counted(bisection->arena, bisect->line.count - 1, "commit"),
           counted(bisection->arena, bisect->build_count, "build"),
           bisect->timing_seconds - bisect->ab.measuring.loop->seconds_waited);
    return bisection->culprits->kind == CULPRIT_ONE ? STATUS_OK : STATUS_FAILED_ROWS;
}

static enum exit_status find_and_report(struct bisect *bisect)
{
    struct bisection bisection = {.arena = bisect->call->arena, .ask = ask, .context = bisect};
    if (!confirm(bisect))
        return STATUS_UNABLE;
    if (!bisect->witnesses.count)
        return STATUS_FAILED_ROWS;
    narrow_selection(&bisect->ab.measuring.selection, bisect->witnesses);
    judging_narrow(bisect->ab.judging);
    /* A step may be under the budget that all of them break together. */
    bisect->ab.settings.stop_at_budget = false;
    return bisect_commits(&bisection, bisect->line.count) ? report(bisect, &bisection)
                                                          : STATUS_UNABLE;
}

static bool open_notebook(struct bisect *bisect, bool resume)
{
    const struct invocation *call = bisect->call;
    uint64_t hash = fingerprint_text(fingerprint_text(0, bisect->line.hashes[0]),
                                     bisect->line.hashes[bisect->line.count - 1]);
    for (const struct named_text *each = call->given.items;
         each < call->given.items + call->given.count; each++)
        if (strcmp(each->name, "resume") != 0)
            hash =
                fingerprint_text(fingerprint_text(hash, each->name), each->text ? each->text : "");
    return journal_open(&bisect->notebook, call->arena,
                        arena_format(call->arena, "%s-bisect", bisect->cache.folder),
                        fingerprint_digits(call->arena, hash), resume, call->error);
}

/* The notebook is enough to resume from, and tells what a killed run left behind. */
static void remove_builds(struct bisect *bisect)
{
    for (size_t commit = 0; commit < bisect->line.count; commit++) {
        revision_release(&bisect->builds[commit].revision);
        if (bisect->is_ours[commit] ||
            journal_has(&bisect->notebook, note_key(NOTE_BUILT, commit, 0)))
            cache_remove(&bisect->cache, home_of(bisect, commit));
    }
}

static const struct cli_option path_options[] = {
    {"path", 0, "PATH", "test only commits that touch it; may be repeated", add_word, 0},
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
    if (!options_parse(call, groups, &status))
        return status;
    const bool resume = bisect.ab.outputs.resume;
    bisect.ab.outputs.resume = false;
    bisect.ab.changed_only = true;
    bisect.line = (struct commit_line){.arena = call->arena, .repository = bisect.ab.dependency};
    if ((call->operand_count != 2 &&
         !FAIL(call->error, "bisect needs two git revisions, GOOD and BAD")) ||
        !line_find(&bisect.line, call->operands[0], call->operands[1], paths.words, call->error) ||
        !cache_open(call->arena, bisect.ab.dependency, &bisect.cache, call->error) ||
        !outputs_claim(&bisect.ab.outputs, call->arena, call->error) ||
        !open_notebook(&bisect, resume))
        return STATUS_UNABLE;
    bisect.builds = ARENA_NEW(call->arena, struct side_source, bisect.line.count);
    bisect.is_ours = ARENA_NEW(call->arena, bool, bisect.line.count);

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
    journal_close(&bisect.notebook, status < STATUS_UNABLE);
    return status;
}

const struct command bisect_command = {"bisect", "GOOD BAD",
                                       "Find the commits that made benchmarks slower.", run};
