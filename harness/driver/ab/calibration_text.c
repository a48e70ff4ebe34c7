#include "harness/driver/ab/calibration.h"

#include "results/table.h"
#include "results/text/escape.h"

/* A change counts as detectable once this share of the rows is called SLOW. */
#define DETECTED_SHARE 0.9

static size_t all_rows(const struct calibration_tally *tally)
{
    return tally->rows[TREND_SAME] + tally->rows[TREND_FAST] + tally->rows[TREND_SLOW] +
           tally->rows[TREND_UNDECIDED];
}

static void add_tally(struct table *table, const struct calibration_tally *tally)
{
    struct arena *arena = table->arena;
    table_add_row(table);
    table_put(table, "Planted", arena_format(arena, "%g%%", 100 * tally->slowdown));
    table_put(table, "Runs", arena_format(arena, "%zu", tally->runs));
    table_put(table, "SAME", arena_format(arena, "%zu", tally->rows[TREND_SAME]));
    table_put(table, "FAST", arena_format(arena, "%zu", tally->rows[TREND_FAST]));
    table_put(table, "SLOW", arena_format(arena, "%zu", tally->rows[TREND_SLOW]));
    table_put(table, "????", arena_format(arena, "%zu", tally->rows[TREND_UNDECIDED]));
    table_put(table, "SLOW over 50 us",
              arena_format(arena, "%zu of %zu", tally->long_rows_slow, tally->long_rows));
    table_put(table, "Longest run", arena_format(arena, "%.1f s", tally->longest_run));
}

/* The least slowdown that was detected, as were all greater ones. */
static const char *smallest_detected(struct arena *arena, const struct calibration *calibration,
                                     bool long_rows)
{
    const char *smallest = "none of those planted";
    for (const struct calibration_tally *tally =
             calibration->tallies + calibration->tally_count - 1;
         tally > calibration->tallies; tally--) {
        size_t rows = long_rows ? tally->long_rows : all_rows(tally);
        size_t slow = long_rows ? tally->long_rows_slow : tally->rows[TREND_SLOW];
        if (!rows)
            return "no such rows";
        if ((double)slow < DETECTED_SHARE * (double)rows)
            break;
        smallest = arena_format(arena, "%g%%", 100 * tally->slowdown);
    }
    return smallest;
}

void calibration_print(struct arena *arena, const struct calibration *calibration, FILE *stream)
{
    struct table table = {.arena = arena};
    const struct calibration_tally *unchanged = calibration->tallies;
    for (size_t i = unchanged->runs ? 0 : 1; i < calibration->tally_count; i++)
        add_tally(&table, &calibration->tallies[i]);
    fprintf(stream, "# %s\n\n", escape_markdown(arena, calibration->benchmark));
    table_write_markdown(&table, stream);
    fputc('\n', stream);
    if (unchanged->runs)
        fprintf(stream, "- False alarms: %zu of %zu unchanged runs had a FAST or SLOW row.\n",
                unchanged->runs_with_a_change, unchanged->runs);
    if (calibration->tally_count > 1)
        fprintf(stream,
                "- Smallest change called SLOW in 90%% of rows: %s; of rows over 50 us: %s.\n",
                smallest_detected(arena, calibration, false),
                smallest_detected(arena, calibration, true));
    fputc('\n', stream);
}
