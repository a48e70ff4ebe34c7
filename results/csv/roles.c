#include "results/csv/roles.h"

#include "results/csv/columns.h"
#include "results/support/selection.h"

#include <string.h>

static bool ends_with(const char *text, const char *ending)
{
    return strlen(text) >= strlen(ending) && !strcmp(text + strlen(text) - strlen(ending), ending);
}

static size_t claim(const struct sheet *sheet, struct sheet_roles *roles, size_t from,
                    const char *title)
{
    for (size_t i = from; i < sheet->header.cell_count; i++) {
        if (!strcasecmp(sheet->header.cells[i], title)) {
            roles->columns[i].role = ROLE_IGNORED;
            return i;
        }
    }
    return NAME_ABSENT;
}

static void claim_text_columns(const struct sheet *sheet, struct sheet_roles *roles)
{
    roles->benchmark = claim(sheet, roles, 0, "Benchmark");
    roles->device = claim(sheet, roles, 0, "Device");
    roles->device_name = claim(sheet, roles, 0, "Device Name");
    roles->skipped = claim(sheet, roles, 0, "Skipped");
    roles->state = claim(sheet, roles, roles->skipped, STATE_TITLE);
    roles->reason = claim(sheet, roles, roles->state, REASON_TITLE);
    roles->check = claim(sheet, roles, roles->state, CHECK_TITLE);
    roles->warnings = claim(sheet, roles, roles->state, WARNINGS_TITLE);
}

/* Also "Noise (%)", and "Noise.1", which is how pandas saves a repeated title. */
static bool is_titled(const char *title, const char *wanted)
{
    if (strncasecmp(title, wanted, strlen(wanted)) != 0)
        return false;
    const char *rest = title + strlen(wanted);
    return !*rest || !strcmp(rest, " (%)") ||
           (*rest == '.' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

/* Repeated titles differ by their neighbour: a Noise follows its time, and the batch's Samples
 * comes before its time. */
static const struct csv_column *number_column(const struct csv_column *known,
                                              const struct sheet_row *header, size_t column)
{
    const char *title = header->cells[column];
    const struct csv_column *found = NULL;
    if (is_titled(title, "BWPeak"))
        title = "BWUtil";
    for (; known->title; known++) {
        if (!is_titled(title, known->title))
            continue;
        if (known->statistic == CSV_COUNT
                ? !found || is_titled(sheet_cell(header, column + 1), known[1].title)
                : known->statistic != CSV_NOISE ||
                      is_titled(sheet_cell(header, column - 1), known[-1].title))
            found = known;
    }
    return found;
}

static bool is_other_summary(const char *title)
{
    return ends_with(title, " (sec)") || ends_with(title, "/sec)") ||
           ends_with(title, " (bytes)") || ends_with(title, " (%)") || is_titled(title, "Batch");
}

static bool classify_by_title(const struct sheet *sheet, struct sheet_roles *roles, size_t index,
                              struct error *error)
{
    struct sheet_column *column = &roles->columns[index];
    bool is_ours = roles->state != NAME_ABSENT;
    if (index < roles->skipped && ends_with(column->title, " Time (sec)"))
        return FAIL(error,
                    "%s stands before Skipped; the columns must keep their order, which is "
                    "what tells axes from measurements",
                    column->title);
    if (!*column->title || ends_with(column->title, POW2_SUFFIX)) {
        column->role = ROLE_IGNORED;
    } else if (index < roles->skipped) {
        column->role = ROLE_AXIS;
    } else if (index < roles->state && number_column(roles->known, &sheet->header, index)) {
        column->role = ROLE_NUMBER;
        column->number = number_column(roles->known, &sheet->header, index);
        column->in_percent = ends_with(column->title, " (%)");
    } else if (is_ours || is_other_summary(column->title)) {
        column->role = ROLE_FIGURE;
    }
    if (index < roles->state && column->role != ROLE_NUMBER && column->role != ROLE_AXIS &&
        is_titled(column->title, "Noise"))
        return FAIL(error, "column %zu, Noise, does not follow the time that it belongs to",
                    index + 1);
    return true;
}

/* "Elements (pow2)" stands before "Elements". */
static void link_twin(const struct sheet *sheet, struct sheet_roles *roles, size_t twin,
                      struct arena *scratch)
{
    const char *title = roles->columns[twin].title;
    const char *axis = arena_text_n(scratch, title, strlen(title) - strlen(POW2_SUFFIX));
    size_t count = sheet->header.cell_count;
    for (size_t step = 1; step < count; step++) {
        struct sheet_column *column = &roles->columns[(twin + step) % count];
        if (axis_names_match(column->title, axis)) {
            column->role = ROLE_AXIS;
            column->pow2_column = twin;
            return;
        }
    }
    roles->columns[twin] = (struct sheet_column){ROLE_AXIS, axis, NULL, false, twin, NULL};
}

/* What a column looks like in the first benchmark that uses it. */
struct usage {
    bool in_every_row, has_text, in_first_benchmark;
    bool spans_grid; /* it takes each of its values with each combination of the known axes */
};

static const char *known_axes_key(struct arena *arena, const struct sheet_roles *roles,
                                  const struct sheet_row *row)
{
    const char *key = sheet_cell(row, roles->device);
    for (size_t i = 0; i < row->cell_count; i++)
        if (roles->columns[i].role == ROLE_AXIS && *row->cells[i])
            key = arena_format(arena, "%s\n%s", key, row->cells[i]);
    return key;
}

static struct usage survey(const struct sheet *sheet, const struct sheet_roles *roles,
                           size_t column, const char *benchmark)
{
    struct arena arena = {0};
    struct name_set points = {0};
    struct name_set values = {0};
    struct name_set both = {0};
    struct usage usage = {.in_every_row = true};
    usage.in_first_benchmark = !strcmp(benchmark, sheet_cell(&sheet->rows[0], roles->benchmark));
    for (size_t i = 0; i < sheet->row_count; i++) {
        if (strcmp(sheet_cell(&sheet->rows[i], roles->benchmark), benchmark) != 0)
            continue;
        const char *cell = sheet_cell(&sheet->rows[i], column);
        const char *point = known_axes_key(&arena, roles, &sheet->rows[i]);
        usage.in_every_row = usage.in_every_row && *cell;
        usage.has_text = usage.has_text || cell[strspn(cell, "0123456789.,eE+-%")];
        name_set_add(&arena, &points, point);
        name_set_add(&arena, &values, cell);
        name_set_add(&arena, &both, arena_format(&arena, "%s\n%s", point, cell));
    }
    usage.spans_grid = both.count == points.count * values.count;
    arena_free(&arena);
    return usage;
}

/* The axes of the file's first benchmark stand before Skipped, even if the rows were sorted since.
 * So a later column that every benchmark uses is not an axis. */
static bool is_in_every_benchmark(const struct sheet *sheet, const struct sheet_roles *roles,
                                  size_t column)
{
    struct arena arena = {0};
    struct name_set all = {0};
    struct name_set users = {0};
    for (size_t i = 0; i < sheet->row_count; i++) {
        const char *benchmark = sheet_cell(&sheet->rows[i], roles->benchmark);
        name_set_add(&arena, &all, benchmark);
        if (*sheet_cell(&sheet->rows[i], column))
            name_set_add(&arena, &users, benchmark);
    }
    arena_free(&arena);
    return users.count == all.count;
}

/* NVBench adds columns in order of first use, so a later benchmark's axes stand among the
 * summaries, with nothing to mark them. Its states are a full grid, which tells them apart. */
static enum column_role classify_by_content(const struct sheet *sheet,
                                            const struct sheet_roles *roles, size_t column)
{
    if (is_in_every_benchmark(sheet, roles, column))
        return ROLE_FIGURE;
    for (size_t i = 0; i < sheet->row_count; i++) {
        if (!*sheet_cell(&sheet->rows[i], column))
            continue;
        struct usage usage =
            survey(sheet, roles, column, sheet_cell(&sheet->rows[i], roles->benchmark));
        bool is_axis =
            usage.in_every_row && usage.spans_grid && (usage.has_text || !usage.in_first_benchmark);
        return is_axis ? ROLE_AXIS : ROLE_FIGURE;
    }
    return ROLE_IGNORED;
}

bool sheet_find_roles(struct reading *reading, const struct sheet *sheet, struct sheet_roles *roles)
{
    size_t count = sheet->header.cell_count;
    roles->known = list_csv_columns(reading->scratch);
    roles->columns = ARENA_NEW(reading->scratch, struct sheet_column, count);
    for (size_t i = 0; i < count; i++)
        roles->columns[i] = (struct sheet_column){
            .role = ROLE_UNDECIDED, .title = sheet->header.cells[i], .pow2_column = NAME_ABSENT};
    claim_text_columns(sheet, roles);
    for (size_t i = 0; i < count; i++)
        if (roles->columns[i].role == ROLE_UNDECIDED &&
            !classify_by_title(sheet, roles, i, reading->error))
            return false;
    for (size_t i = 0; i < count; i++)
        if (ends_with(sheet->header.cells[i], POW2_SUFFIX))
            link_twin(sheet, roles, i, reading->scratch);
    for (size_t i = 0; i < count; i++) {
        if (roles->columns[i].role == ROLE_UNDECIDED)
            roles->columns[i].role = classify_by_content(sheet, roles, i);
        roles->columns[i].title = arena_text(reading->arena, roles->columns[i].title);
        if (roles->columns[i].role == ROLE_FIGURE)
            roles->columns[i].metric =
                metric_of_column(reading->arena, &reading->metrics, roles->columns[i].title);
    }
    return true;
}
