/* Prints the table of simulated figures in docs/statistics.md. scripts/simulate runs it. */
#include "tests/policy/tables.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { USUAL_ROWS = 28, MONTH_ROWS = 542, WHOLE_SUITE_ROWS = 40000 };

static double scale = 1;

static struct trial_rates trials(const struct trial_table *table, double tables, unsigned *count)
{
    *count = (unsigned)fmax(tables * scale, 1);
    return run_trials(table, *count);
}

static void report_gate(const char *name, const char *change, const struct trial_table *table,
                        double tables)
{
    unsigned count = 0;
    const struct trial_rates rates = trials(table, tables, &count);
    printf("| %s | %s | %u | %.1f%% | %.1f%% | %.1f%% | %.1f | %.*f |\n", name, change, count,
           100 * (1 - rates.tables_failed - rates.tables_open), 100 * rates.tables_failed,
           100 * rates.tables_open, rates.processes, rates.seconds < 100, rates.seconds);
    (void)fflush(stdout);
}

static void report_labels(const char *name, const char *change, const struct trial_table *table,
                          double tables)
{
    unsigned count = 0;
    const struct trial_rates rates = trials(table, tables, &count);
    printf("| %s | %s | %u | %.1f%% | %.1f%% | %.1f%% | %.1f | %.1f |\n", name, change, count,
           100 * rates.tables_changed, 100 * rates.trends[VERDICT_SLOW],
           100 * rates.trends[VERDICT_UNKNOWN], rates.processes, rates.seconds);
    (void)fflush(stdout);
}

static void study_gate(struct arena *arena, size_t rows, double tables)
{
    struct trial_table table = gate_table(arena, rows);
    struct simulated_row *row = &table.rows[row_of_20_us(&table)];
    report_gate(arena_format(arena, "%zu", rows), "none", &table, tables);
    static const double budgets[] = {1.2, 1.5, 2};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        row->sides[CMP].added_host_time = budgets[i] * table.budget * row->times[TIMER_CALL];
        report_gate("", arena_format(arena, "one row, %g budgets", budgets[i]), &table, tables);
    }
    if (rows == WHOLE_SUITE_ROWS)
        return;
    change_all_rows(&table, (struct simulated_side){.work_hash = 2});
    report_gate("", "other kernels in all rows, as fast", &table, tables / 2);
    change_all_rows(&table, (struct simulated_side){.change = 0.03, .work_hash = 2});
    report_gate("", "all rows, 0.6 budgets", &table, tables / 4);
    change_all_rows(&table, (struct simulated_side){.change = 0.1, .work_hash = 2});
    report_gate("", "all rows, 2 budgets", &table, tables / 4);
}

static void study_slow_paths(struct arena *arena)
{
    struct trial_table table = gate_table(arena, USUAL_ROWS);
    struct simulated_side *side = &table.rows[row_of_20_us(&table)].sides[CMP];
    *side = (struct simulated_side){
        .slow_period = 50, .slow_factor = 11, .slow_at_random = true, .work_hash = 1};
    report_gate("28", "one row, 1 call in 50 is 11 times as long", &table, 1000);

    table = gate_table(arena, USUAL_ROWS);
    table.rows[USUAL_ROWS - 1] = h100_like_row(1e-3, true);
    table.rows[USUAL_ROWS - 1].sides[CMP] = (struct simulated_side){
        .slow_period = 25, .slow_factor = 6, .slow_at_random = true, .work_hash = 2};
    report_gate("", "one row of 1 ms, 1 call in 25 is 6 times as long", &table, 1000);
}

static void study_labels(struct arena *arena, const char *name, bool synchronises)
{
    struct trial_table table = usual_table(arena, synchronises);
    report_labels(name, "none", &table, 1000);
    change_all_rows(&table, (struct simulated_side){.change = 0.03, .work_hash = 2});
    table.longest = 50e-6;
    report_labels("", "3%, rows under 50 µs", &table, 200);
    table.shortest = table.longest;
    table.longest = INFINITY;
    report_labels("", "3%, rows over 50 µs", &table, 200);

    table = usual_table(arena, synchronises);
    judge_by_device(&table);
    report_labels("the same by device time", "none", &table, 1000);
    change_all_rows(&table, (struct simulated_side){.change = 0.01, .work_hash = 2});
    table.shortest = 20e-6;
    report_labels("", "1%, rows over 20 µs", &table, 200);
}

static void study_hazards(struct arena *arena)
{
    for (enum hazard hazard = HAZARD_OFFSETS + 1; hazard < HAZARDS; hazard++) {
        struct trial_table table = usual_table(arena, true);
        add_hazard(&table, hazard);
        report_labels(hazard_names[hazard], "none", &table, 1000);
    }
    struct trial_table table = usual_table(arena, false);
    judge_by_device(&table);
    add_hazard(&table, HAZARD_DRIFT);
    report_labels("that drift, by device time", "none", &table, 1000);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    if (argc > 1)
        scale = strtod(argv[1], &end);
    if (argc > 2 || (end && *end) || !(scale > 0 && scale <= 1000)) {
        (void)fputs("usage: scripts/simulate [SCALE]\n", stderr);
        return 2;
    }
    puts("| Rows | Change | Runs | Pass | Fail | Exit 2 | Processes | Seconds |\n"
         "|---|---|--:|--:|--:|--:|--:|--:|");
    struct arena arena = {0};
    study_gate(&arena, USUAL_ROWS, 1000);
    study_slow_paths(&arena);
    study_gate(&arena, MONTH_ROWS, 200);
    study_gate(&arena, WHOLE_SUITE_ROWS, 20);
    puts("\n| Table or hazard | Change | Runs | Alarms | SLOW | Undecided | Processes | Seconds |\n"
         "|---|---|--:|--:|--:|--:|--:|--:|");
    study_labels(&arena, "`minmax_element`", true);
    study_labels(&arena, "sum", false);
    study_hazards(&arena);
    arena_free(&arena);
    return 0;
}
