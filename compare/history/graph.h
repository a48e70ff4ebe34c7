/* What a store knows of its repository: each commit's first parent, and where the branches and
 * tags point. A command loads it, lets git bring it up to date, and saves it if it adds runs. That
 * is how a store that is read elsewhere still tells its branches apart. */
#ifndef COMPARE_HISTORY_GRAPH_H
#define COMPARE_HISTORY_GRAPH_H

#include "compare/history/store.h"
#include "results/text/name_set.h"

struct graph_commit {
    const char *parent;         /* "" for a root; NULL where a shallow clone ends */
    const char *date, *subject; /* NULL unless git was asked */
    bool is_saved;
};

/* Its texts are not copied, and must last as long as its arena. */
struct graph {
    struct arena *arena;
    struct name_set hashes, refs; /* refs have their full names, such as refs/tags/v1.0 */
    struct graph_commit *commits;
    const char **targets; /* the hash that each ref names */
    size_t commit_count, ref_count;
    const char *url;  /* of the repository's web pages, or NULL */
    const char *head; /* the ref that is checked out; NULL away from the repository */
};

/* Adds what git knows, if the repository around the working directory has any of the `stored`
 * commits. Gives the hash of `revision`, or NULL if git does not know it or none is given. */
typedef const char *git_reader(struct graph *graph, const struct name_set *stored,
                               const char *revision);

struct graph graph_load(struct store *store);
/* Also gives the stored commits their tags, dates and subjects. */
void graph_save(struct store *store, const struct graph *graph);

/* A parent of NULL leaves a known one as it is. The pointer holds until the next call. */
struct graph_commit *graph_link(struct graph *graph, const char *hash, const char *parent);
void graph_set_ref(struct graph *graph, const char *ref, const char *hash);

/* These give NULL where there is none. A ref may have its short name. */
const struct graph_commit *graph_commit(const struct graph *graph, const char *hash);
const char *graph_target(const struct graph *graph, const char *ref);
/* The ref to follow where none is checked out: main, or else what was checked out last. */
const char *graph_main_ref(const struct graph *graph);

struct ancestry {
    struct name_set hashes; /* the commit itself, then its first parent, and so on */
    const char *root;       /* NULL where the ancestors are not all known */
};

/* It is empty for NULL, and for a commit that the graph lacks. */
struct ancestry graph_ancestry(const struct graph *graph, const char *hash);

/* Whether this is a full hash, rather than a name that the user gave a run. */
bool is_commit_hash(const char *name);

#endif
