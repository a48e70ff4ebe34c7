/* The SQLite file, open for one transaction. Its first failure is kept, and all that follows does
 * nothing, so callers check once, at store_close. docs/history.md describes the tables. */
#ifndef COMPARE_HISTORY_STORE_H
#define COMPARE_HISTORY_STORE_H

#include "results/support/arena.h"

#include <sqlite3.h>
#include <stdint.h>

/* What a row was measured with, apart from the project's code. */
enum setup_part {
    SETUP_DRIVER,
    SETUP_COMPILER,
    SETUP_FLAGS,
    SETUP_CCCL,
    SETUP_CARD,
    SETUP_CPU,
    SETUP_CACHE_MODE,
    SETUP_PARTS
};

struct store {
    struct arena *arena;
    struct error *error;
    const char *path;
    sqlite3 *database;
    struct prepared *statements;
    size_t statement_count;
    bool writing, failed;
};

/* True for any SQLite file, so that another program's gets this reader's refusal. */
bool is_database(const char *path);

/* For writing, a missing or empty file becomes a store, an older store is upgraded with the same
 * transaction, and other writers are waited for. */
bool store_open(struct store *store, struct arena *arena, const char *path, bool writing,
                struct error *error);

/* Commits if `keep` and nothing failed, and gives whether that was so. */
bool store_close(struct store *store, bool keep);

PRINTF_LIKE(2) void store_fail(struct store *store, const char *format, ...);

/* `sql` is a literal. `types` has a letter for each argument: i for int64_t, d for double (NAN is
 * NULL), t for a text that outlives the query. The rows come from store_next. */
sqlite3_stmt *store_query(struct store *store, const char *sql, const char *types, ...);
bool store_next(struct store *store, sqlite3_stmt *query);

/* Finishes a query, and gives the first number of its first row, or 0. */
int64_t store_run(struct store *store, sqlite3_stmt *query);
#define STORE_RUN(store, ...) store_run(store, store_query(store, __VA_ARGS__))
#define STORE_INSERT(store, ...)                                                                   \
    (STORE_RUN(store, __VA_ARGS__), (int64_t)sqlite3_last_insert_rowid((store)->database))

/* These give NULL or NAN for SQL's NULL. */
const char *column_text(struct arena *arena, sqlite3_stmt *query, int column);
double column_real(sqlite3_stmt *query, int column);

#endif
