/* What a history learns from the repository around the working directory. Away from one, or where
 * git fails, it learns nothing and goes by what it knew. */
#ifndef HARNESS_DRIVER_BISECT_REPOSITORY_H
#define HARNESS_DRIVER_BISECT_REPOSITORY_H

#include "compare/history/graph.h"

git_reader read_repository;

/* A cache of git's answers, since a file may name one commit on many lines. It starts as
 * {.arena = ...}. */
struct commit_names {
    struct arena *arena;
    struct name_set asked;
    const char **answers;
    size_t count;
    bool lacks_repository;
};

/* The full hash, or the name itself where git does not know it. */
const char *stored_commit_name(struct commit_names *names, const char *name);

/* "https://example.com/a/b" for "git@example.com:a/b.git", without any user or password. NULL for a
 * remote that has no web pages, such as a folder. */
const char *web_address(struct arena *arena, const char *remote);

#endif
