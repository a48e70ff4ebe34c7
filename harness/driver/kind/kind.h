/* The kinds of program that hold benchmarks. Each kind is one table, and the rest of the driver
 * knows a program only through that table.
 *
 * program_kind_of tells a file's kind without loading or starting it. From there a kind takes one
 * of two ways:
 * - Our sampler times its rows. It gives `launch`, which says how to start a worker, and the worker
 *   then answers requests to list the benchmarks and to visit rows.
 * - It is a black box that times its own rows. It gives `list`, and `visit_many`, which visits many
 *   rows in one start of the program. */
#ifndef HARNESS_DRIVER_KIND_KIND_H
#define HARNESS_DRIVER_KIND_KIND_H

#include "harness/driver/process/answer.h"
#include "harness/driver/process/child.h"
#include "harness/protocol/description.h"
#include "harness/protocol/request.h"
#include "harness/protocol/visit.h"

struct elf_file;

struct program_start {
    const struct program_kind *kind;
    const char *path;         /* absolute */
    const char *const *words; /* its own command line, then NULL; or NULL */
    const char *python;       /* a script's interpreter, or NULL for the default */
    const char *python_path;  /* a folder that a script imports from first, or NULL */
};

/* Visits that one start of a black box makes. They share the first one's device and options. */
struct visit_batch {
    const struct program_start *start;
    const struct description *description;
    const char *gpu_uuid; /* NULL for rows on the host */
    const struct request *requests;
    size_t count;
};

struct program_kind {
    const char *name; /* for messages, such as "a module" */
    /* Its code is not all in files that we can name, so it never counts as unchanged. */
    bool is_script;
    double listing_seconds; /* the longest that a worker may take to list; 0 for the usual */
    /* `elf` is NULL for a file that is not in that format. */
    bool (*recognises)(const char *path, struct elf_file *elf);

    /* The launch comes with its streams, and with the channel as its one inherited descriptor. */
    bool (*launch)(struct arena *arena, const struct program_start *start, bool only_listing,
                   struct launch *launch, struct error *error);

    bool (*list)(struct arena *arena, const struct program_start *start,
                 struct description *description, struct error *error);
    /* Fills in a visit for each request, or for none. */
    enum answer (*visit_many)(const struct visit_batch *batch, struct timeouts timeouts,
                              struct arena *arena, struct visit *visits, struct error *error);
};

extern const struct program_kind module_kind, suite_kind, nvbench_kind, google_kind, script_kind;

/* NULL for a file that is no program, or cannot be read. */
const struct program_kind *program_kind_of(const char *path);

/* Completes the launch of a worker. With no kind, the worker holds no program and can only survey.
 */
bool program_launch(struct arena *arena, const struct program_start *start, bool only_listing,
                    struct launch *launch, struct error *error);

#endif
