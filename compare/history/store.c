#include "compare/history/store.h"

#include "results/support/output.h"

#include <errno.h>
#include <libgen.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { APPLICATION_ID_AT = 68, HEADER_BYTES = 72, LONGEST_WAIT_MS = 30 * 60 * 1000 };

static const char sqlite_magic[] = "SQLite format 3";
static const char application_id[] = "WMKH";

/* Version N is made by the first N of these, so a new one also upgrades older stores. The keys
 * of the large tables start with the run, so adding a run only appends to them. */
static const char *const migrations[] = {
    "PRAGMA application_id = 0x574d4b48;"
    "CREATE TABLE commits(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, tag TEXT,"
    " ancestors INTEGER, position INTEGER);"
    "CREATE TABLE runs(id INTEGER PRIMARY KEY, commit_id INTEGER NOT NULL REFERENCES commits,"
    " digest TEXT NOT NULL, date TEXT, source TEXT, UNIQUE(commit_id, digest));"
    "CREATE TABLE rows(id INTEGER PRIMARY KEY, executable TEXT NOT NULL, gpu TEXT NOT NULL,"
    " benchmark TEXT NOT NULL, label TEXT NOT NULL, axes TEXT NOT NULL, key TEXT NOT NULL,"
    " has_time INTEGER NOT NULL);"
    "CREATE TABLE metrics(id INTEGER PRIMARY KEY, tag TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    " hint TEXT, higher_is_better INTEGER NOT NULL);"
    "CREATE TABLE setups(id INTEGER PRIMARY KEY, driver TEXT, compiler TEXT, flags TEXT,"
    " cccl TEXT, card TEXT, cpu TEXT, cache_mode TEXT);"
    "CREATE TABLE points(run_id INTEGER NOT NULL REFERENCES runs,"
    " row_id INTEGER NOT NULL REFERENCES rows, repetition INTEGER NOT NULL,"
    " metric_id INTEGER NOT NULL REFERENCES metrics, setup_id INTEGER NOT NULL REFERENCES setups,"
    " value REAL NOT NULL, noise REAL, samples INTEGER, min REAL, q1 REAL, median REAL, q3 REAL,"
    " max REAL,"
    " PRIMARY KEY(run_id, row_id, repetition, metric_id)) WITHOUT ROWID;"
    "CREATE TABLE names(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);"
    "CREATE TABLE work(run_id INTEGER NOT NULL REFERENCES runs,"
    " row_id INTEGER NOT NULL REFERENCES rows, place INTEGER NOT NULL, kind INTEGER NOT NULL,"
    " name_id INTEGER REFERENCES names, limit_id INTEGER REFERENCES names, count REAL,"
    " seconds REAL, occupancy REAL, bytes REAL, registers INTEGER, shared_bytes INTEGER,"
    " local_bytes INTEGER, grid_x INTEGER, grid_y INTEGER, grid_z INTEGER, block_x INTEGER,"
    " block_y INTEGER, block_z INTEGER, PRIMARY KEY(run_id, row_id, place)) WITHOUT ROWID;"
    "CREATE VIEW history AS SELECT commits.position, commits.name AS commit_name, runs.date,"
    " rows.executable, rows.gpu, rows.benchmark, rows.label, metrics.name AS metric, value, noise"
    " FROM points JOIN runs ON runs.id = run_id JOIN commits ON commits.id = commit_id"
    " JOIN rows ON rows.id = row_id JOIN metrics ON metrics.id = metric_id;",

    /* Version 2 holds the commit graph. A moved tag goes to the newest commit that had it. */
    "ALTER TABLE commits ADD date TEXT;"
    "ALTER TABLE commits ADD subject TEXT;"
    "ALTER TABLE work ADD code_id INTEGER REFERENCES names;"
    "ALTER TABLE work ADD instructions INTEGER;"
    "CREATE TABLE parents(name TEXT PRIMARY KEY, parent TEXT) WITHOUT ROWID;"
    "CREATE TABLE refs(name TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE repository(url TEXT);"
    "INSERT INTO repository VALUES(NULL);"
    "REPLACE INTO refs SELECT 'refs/tags/' || tag, name FROM commits WHERE tag IS NOT NULL"
    " ORDER BY position;"
    /* Two host benchmarks of one name were repetitions of one row, and now get a row each. */
    "CREATE TEMP TABLE same_names(id INTEGER PRIMARY KEY, old_id, place, UNIQUE(old_id, place));"
    "INSERT INTO same_names(id) SELECT max(id) FROM rows;"
    "INSERT INTO same_names SELECT DISTINCT NULL, row_id, repetition FROM points"
    " JOIN rows ON rows.id = row_id WHERE repetition AND gpu = '' ORDER BY row_id, repetition;"
    "INSERT INTO rows SELECT same_names.id, executable, gpu, benchmark,"
    " ltrim(label || ' #' || (place + 1)), axes, (place + 1) || '#' || key, has_time"
    " FROM same_names JOIN rows ON rows.id = old_id;"
    "UPDATE points SET row_id = same_names.id, repetition = 0 FROM same_names"
    " WHERE repetition AND old_id = row_id AND place = repetition;"
    "DROP TABLE same_names;",
};

struct prepared {
    const char *sql;
    sqlite3_stmt *statement;
};

void store_fail(struct store *store, const char *format, ...)
{
    if (store->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(store->error->text, sizeof store->error->text, format, arguments);
    va_end(arguments);
    error_add_context(store->error, "%s", store->path);
    store->failed = true;
}

static void check(struct store *store, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    bool from_system = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
    int cause = from_system ? sqlite3_system_errno(store->database) : 0;
    store_fail(store, "%s%s%s", sqlite3_errmsg(store->database), cause ? ": " : "",
               cause ? strerror(cause) : "");
}

static void execute(struct store *store, const char *sql)
{
    if (!store->failed)
        check(store, sqlite3_exec(store->database, sql, NULL, NULL, NULL));
}

/* Gives the file's size, or -1 with errno. A pipe is not read, since its bytes would be gone. */
static off_t read_header(const char *path, char header[HEADER_BYTES])
{
    struct stat status;
    memset(header, 0, HEADER_BYTES);
    if (stat(path, &status) != 0)
        return -1;
    if (!S_ISREG(status.st_mode))
        return HEADER_BYTES;
    FILE *stream = fopen(path, "re");
    if (!stream)
        return -1;
    size_t length = fread(header, 1, HEADER_BYTES, stream);
    fclose(stream);
    return (off_t)length;
}

bool is_database(const char *path)
{
    char header[HEADER_BYTES];
    return read_header(path, header) > 0 && !memcmp(header, sqlite_magic, sizeof sqlite_magic);
}

/* This comes before SQLite sees the file, since even closing another program's database can change
 * it. */
static void check_header(struct store *store)
{
    char header[HEADER_BYTES];
    off_t length = read_header(store->path, header);
    if (store->writing && (length == 0 || (length < 0 && errno == ENOENT)))
        store->failed = !make_folders(dirname(arena_text(store->arena, store->path)), store->error);
    else if (length < 0)
        store_fail(store, "%s", strerror(errno));
    else if (memcmp(header, sqlite_magic, sizeof sqlite_magic) != 0 ||
             memcmp(header + APPLICATION_ID_AT, application_id, strlen(application_id)) != 0)
        store_fail(store, "not a history store");
}

static int64_t begin(struct store *store)
{
    execute(store, store->writing ? "BEGIN IMMEDIATE" : "BEGIN");
    int64_t version = STORE_RUN(store, "PRAGMA user_version", "");
    if (version < 0 || version > (int64_t)COUNT_OF(migrations))
        store_fail(store, "the store has version %jd, and this warpmark knows %zu; use a newer one",
                   (intmax_t)version, COUNT_OF(migrations));
    return version;
}

static void finalize_statements(struct store *store)
{
    while (store->statement_count)
        sqlite3_finalize(store->statements[--store->statement_count].statement);
    store->statements = NULL;
}

/* A reader upgrades a temporary copy: the file may be read-only, or in use by an older release. */
static void switch_to_copy(struct store *store)
{
    sqlite3 *original = store->database;
    finalize_statements(store);
    check(store, sqlite3_open("", &store->database));
    sqlite3_backup *backup = sqlite3_backup_init(store->database, "main", original, "main");
    if (backup) {
        sqlite3_backup_step(backup, -1);
        sqlite3_backup_finish(backup);
    }
    check(store, sqlite3_errcode(store->database));
    sqlite3_close(original);
    execute(store, "BEGIN");
}

bool store_open(struct store *store, struct arena *arena, const char *path, bool writing,
                struct error *error)
{
    *store = (struct store){.arena = arena, .error = error, .path = path, .writing = writing};
    check_header(store);
    if (store->failed)
        return false;
    /* "./" keeps a name from being a URI. Even a reader asks for write access, so that it can roll
     * back what a killed writer left. */
    check(store, sqlite3_open_v2(arena_format(arena, "%s%s", *path == '/' ? "" : "./", path),
                                 &store->database,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                                     (writing ? SQLITE_OPEN_CREATE : 0),
                                 NULL));
    sqlite3_busy_timeout(store->database, LONGEST_WAIT_MS);
    int64_t version = begin(store);
    const bool is_new = !version;
    if (!store->failed && !writing && version < (int64_t)COUNT_OF(migrations))
        switch_to_copy(store);
    for (; !store->failed && version < (int64_t)COUNT_OF(migrations); version++) {
        execute(store, migrations[version]);
        execute(store, arena_format(arena, "PRAGMA user_version = %d", (int)version + 1));
    }
    /* Other jobs know a store by its header, which only a COMMIT is sure to write. */
    if (is_new)
        execute(store, "COMMIT; BEGIN IMMEDIATE");
    return !store->failed || store_close(store, false);
}

bool store_close(struct store *store, bool keep)
{
    finalize_statements(store);
    if (keep)
        execute(store, "COMMIT");
    sqlite3_close(store->database);
    store->database = NULL;
    return keep && !store->failed;
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    for (size_t i = 0; i < store->statement_count; i++)
        if (store->statements[i].sql == sql)
            return store->statements[i].statement;
    struct prepared *added = ARENA_APPEND(store->arena, store->statements, store->statement_count);
    added->sql = sql;
    check(store, sqlite3_prepare_v2(store->database, sql, -1, &added->statement, NULL));
    return added->statement;
}

sqlite3_stmt *store_query(struct store *store, const char *sql, const char *types, ...)
{
    sqlite3_stmt *query = store->failed ? NULL : prepare(store, sql);
    if (store->failed)
        return NULL;
    sqlite3_reset(query);
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 'i')
            check(store, sqlite3_bind_int64(query, i + 1, va_arg(arguments, int64_t)));
        else if (types[i] == 'd')
            check(store, sqlite3_bind_double(query, i + 1, va_arg(arguments, double)));
        else
            check(store, sqlite3_bind_text(query, i + 1, va_arg(arguments, const char *), -1,
                                           SQLITE_STATIC));
    }
    va_end(arguments);
    return query;
}

bool store_next(struct store *store, sqlite3_stmt *query)
{
    int status = store->failed ? SQLITE_DONE : sqlite3_step(query);
    check(store, status);
    return status == SQLITE_ROW;
}

int64_t store_run(struct store *store, sqlite3_stmt *query)
{
    int64_t number = store_next(store, query) ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_reset(query);
    return number;
}

const char *column_text(struct arena *arena, sqlite3_stmt *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? arena_text(arena, text) : NULL;
}

double column_real(sqlite3_stmt *query, int column)
{
    return sqlite3_column_type(query, column) == SQLITE_NULL ? NAN
                                                             : sqlite3_column_double(query, column);
}
