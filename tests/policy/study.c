/* Prints the table of simulated figures in docs/statistics.md. scripts/simulate runs it. */
#include "tests/policy/tables.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { CCCL_ROWS = 516, WHOLE_SUITE_ROWS = 40000, SHORT_ROW = 1 };

static const struct simulated_side slow_path = {
    .slow_period = 50, .slow_factor = 6, .slow_at_random = true};

static double scale = 1;

static void report(const char *name, const char *change, const struct trial_table *table,
                   double tables)
{
    unsigned count = (unsigned)fmax(tables * scale, 1);
    struct trial_rates rates = run_trials(table, count);
    bool gate = isfinite(table->budget);
    printf("| %s | %s | %u | %.1f%% | %.1f%% | %.1f%% | %.1f | %.*f |\n", name, change, count,
           100 * (gate ? rates.tables_failed : rates.tables_changed),
           100 * (gate ? rates.failed : rates.trends[TREND_SLOW]),
           100 * rates.trends[TREND_UNDECIDED], rates.processes, rates.seconds < 100,
           rates.seconds);
    (void)fflush(stdout);
}

static void study_usual_table(struct arena *arena, const char *name, bool synchronises)
{
    struct trial_table table = usual_table(arena, synchronises);
    report(name, "none", &table, 1000);
    change_all_rows(&table, (struct simulated_side){.change = 0.03});
    table.longest = 50e-6;
    report("", "3%, rows under 50 µs", &table, 200);
    table.shortest = table.longest;
    table.longest = INFINITY;
    report("", "3%, rows over 50 µs", &table, 200);

    table = usual_table(arena, synchronises);
    judge_by_device(&table);
    report("the same by device time", "none", &table, 1000);
    change_all_rows(&table, (struct simulated_side){.change = 0.01});
    table.shortest = 20e-6;
    report("", "1%, rows over 20 µs", &table, 200);
}

static void study_hazards(struct arena *arena)
{
    for (enum hazard hazard = HAZARD_OFFSETS + 1; hazard < HAZARDS; hazard++) {
        struct trial_table table = usual_table(arena, false);
        add_hazard(&table, hazard);
        report(arena_format(arena, "sum, %s", hazard_names[hazard]), "none", &table, 1000);
    }
    struct trial_table table = usual_table(arena, false);
    judge_by_device(&table);
    add_hazard(&table, HAZARD_DRIFT);
    report(arena_format(arena, "sum by device time, %s", hazard_names[HAZARD_DRIFT]), "none",
           &table, 1000);

    table = usual_table(arena, false);
    table.budget = 0.05;
    table.longest = 250e-6;
    change_all_rows(&table, slow_path);
    report("sum, gate", "slow path, rows under 250 µs", &table, 100);
}

static void study_suite(struct arena *arena, size_t rows, double tables)
{
    struct trial_table table = suite_table(arena, rows);
    report(arena_format(arena, "%zu rows, gate that stops", rows), "none", &table, tables);
    table.rows[SHORT_ROW].sides[CMP].change = 0.1;
    report("", "10%, one short row", &table, tables);
    if (rows > CCCL_ROWS)
        return;
    change_all_rows(&table, (struct simulated_side){.work_identity = 2});
    report("", "other kernels, as fast", &table, tables / 4);
    change_all_rows(&table, (struct simulated_side){.change = 0.03});
    report("", "3%, all rows", &table, tables / 4);
    change_all_rows(&table, (struct simulated_side){.change = 0.1});
    report("", "10%, all rows", &table, tables / 4);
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
    puts("| Table | Change | Runs | Alarms | Rows found | Undecided | Processes | Seconds |\n"
         "|---|---|--:|--:|--:|--:|--:|--:|");
    struct arena arena = {0};
    study_usual_table(&arena, "`minmax_element`", true);
    study_usual_table(&arena, "sum", false);
    study_hazards(&arena);
    study_suite(&arena, CCCL_ROWS, 200);
    clock_t start = clock();
    study_suite(&arena, WHOLE_SUITE_ROWS, 100);
    arena_free(&arena);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("\nA run of %d rows took %.1f CPU seconds, the simulator's included, and %ld MiB.\n",
           WHOLE_SUITE_ROWS,
           (double)(clock() - start) / CLOCKS_PER_SEC / (2 * floor(fmax(100 * scale, 1))),
           usage.ru_maxrss / 1024);
    return 0;
}
