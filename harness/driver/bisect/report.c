#include "harness/driver/bisect/report.h"

#include "results/text/escape.h"

#include <stdio.h>

static bool report_as_markdown(struct invocation *call, struct ab *ab,
                               const struct bisect_answer *answers, size_t count)
{
    for (const struct bisect_answer *each = answers; each < answers + count; each++) {
        printf("%s\n\n", escape_markdown(call->arena, each->words.sentence));
        if (each->words.advice)
            printf("%s\n\n", each->words.advice);
        if (ab_report(call, ab, each->result) == STATUS_UNABLE)
            return false;
        putchar('\n');
        /* Files get the first answer alone. */
        outputs_drop_earlier(&ab->outputs, call->arena);
        ab->outputs = (struct outputs){0};
    }
    return true;
}

/* The answers become one comparison, as the files of two folders do. Each sentence names its file,
 * and is also a note. */
static bool report_as_one_document(struct invocation *call, struct ab *ab,
                                   const struct bisect_answer *answers, size_t count)
{
    struct arena *arena = call->arena;
    const struct outputs *outputs = &ab->outputs;
    struct result_pair *files = ARENA_NEW(arena, struct result_pair, count);
    for (size_t i = 0; i < count; i++) {
        struct result *result = answers[i].result;
        const char *const notes[] = {answers[i].words.sentence, answers[i].words.advice};
        files[i] = (struct result_pair){result->reference, result, notes[0], NULL};
        for (size_t k = 0; k < COUNT_OF(notes) && notes[k]; k++) {
            fprintf(stderr, "%s\n", escape_terminal(arena, notes[k]));
            *ARENA_APPEND(arena, result->reference->notes, result->reference->note_count) =
                notes[k];
        }
    }
    judging_set_outputs(ab->judging, outputs->paths[OUTPUT_MARKDOWN], outputs->paths[OUTPUT_CSV],
                        ab->measuring.loop->progress.quiet || outputs_use_stdout(outputs));
    return outputs_save_json(outputs, answers->result, call->error) &&
           judge_and_print(call, ab->judging, NULL, files, count) != STATUS_UNABLE;
}

bool report_answers(struct invocation *call, struct ab *ab, const struct bisect_answer *answers,
                    size_t count, const char *effort)
{
    const bool is_text = judging_prints_markdown(ab->judging) && !outputs_use_stdout(&ab->outputs);
    if (!(is_text ? report_as_markdown : report_as_one_document)(call, ab, answers, count))
        return false;
    fprintf(is_text ? stdout : stderr, "%s\n", effort);
    return true;
}
