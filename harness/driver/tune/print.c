#include "harness/driver/tune/tuning.h"

#include "harness/protocol/value.h"
#include "results/table.h"
#include "results/text/escape.h"

#include <inttypes.h>
#include <math.h>

static const char *status(const struct cell *cell)
{
    static const char *const acceptances[] = {[ACCEPTANCE_KEPT] = "kept",
                                              [ACCEPTANCE_CHANGED] = "changed",
                                              [ACCEPTANCE_UNCONFIRMED] = "unconfirmed",
                                              [ACCEPTANCE_REFUSED] = "refused"};
    if (cell->found.end == SEARCH_ALL_WRONG)
        return "FAIL";
    return cell->found.end == SEARCH_SKIPPED ? "skipped" : acceptances[cell->acceptance.kind];
}

static void add_cell(struct table *table, const struct space *space, const struct cell *cell)
{
    struct arena *arena = table->arena;
    const struct axis_value size = {
        .type = AXIS_INT, .pow2 = true, .text = arena_format(arena, "%" PRIu64, cell->elements)};
    const struct setting *in_use =
        cell->acceptance.kind == ACCEPTANCE_CHANGED ? &cell->found.best : &cell->current;
    bool compared = cell->acceptance.kind != ACCEPTANCE_KEPT && isfinite(cell->acceptance.diff);
    table_add_row(table);
    table_put(table, "T", type_name(cell->coverage.type));
    table_put(table, ELEMENTS_AXIS, axis_value_label(arena, &size));
    for (size_t i = 0; i < space->axis_count; i++)
        table_set(table, table_axis_column(table, space->axes[i].name),
                  arena_format(arena, "%" PRId64, in_use->values[i]));
    table_put(table, "Tried", arena_format(arena, "%zu", cell->found.tried));
    table_put(table, "Pruned", arena_format(arena, "%zu", cell->found.pruned));
    table_put(table, "Wrong", arena_format(arena, "%zu", cell->found.wrong));
    table_put(table, "%Diff",
              compared ? arena_format(arena, "%.2f%%", 100 * cell->acceptance.diff) : "");
    table_put(table, "Status", status(cell));
}

static void print_note(struct arena *arena, const char *kind, const char *text, FILE *stream)
{
    if (text)
        fprintf(stream, "- %s: %s\n", kind, escape_markdown(arena, text));
}

static void print_benchmark(struct arena *arena, const struct tuned_benchmark *tuned, FILE *stream)
{
    struct table table = {.arena = arena};
    bool unchecked = false;
    for (size_t i = 0; i < tuned->cell_count; i++) {
        add_cell(&table, &tuned->space, &tuned->cells[i]);
        unchecked |= tuned->cells[i].unchecked;
    }
    fprintf(stream, "# %s\n\n", escape_markdown(arena, tuned->benchmark->name));
    table_write_markdown(&table, stream);
    fputc('\n', stream);
    for (size_t i = 0; i < tuned->cell_count; i++) {
        print_note(arena, "Wrong", tuned->cells[i].first_fault, stream);
        print_note(arena, "Refused", tuned->cells[i].refusal, stream);
    }
    if (unchecked)
        print_note(arena, "Unchecked", "the problem has no check, so a wrong setting can win",
                   stream);
    print_note(arena, "Table", tuned->path, stream);
    fputc('\n', stream);
}

void tuning_print(const struct tuning *tuning, FILE *stream)
{
    for (size_t i = 0; i < tuning->count; i++)
        if (tuning->benchmarks[i].cell_count > 0)
            print_benchmark(tuning->loop->arena, &tuning->benchmarks[i], stream);
}
