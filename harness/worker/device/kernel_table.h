/* Which machine code a launch runs. A record of a launch has only the kernel's name, and several
 * modules may hold a kernel of that name, as the variants of an autotuner do.
 *
 * kernel_table_load notes a module's kernels. kernel_table_launch ties a function's handle to the
 * kernel of its name that has no handle yet. kernel_table_find then answers for a record. Where the
 * code is in doubt, it stays unknown. The table takes no lock. */
#ifndef HARNESS_WORKER_DEVICE_KERNEL_TABLE_H
#define HARNESS_WORKER_DEVICE_KERNEL_TABLE_H

#include "harness/worker/device/cubin.h"

#include <stdbool.h>

enum { KERNEL_TABLE_SLOTS = 1 << 12 };

struct known_kernel {
    struct known_kernel *next;
    struct kernel_code code;
    uint64_t local_bytes; /* of a thread */
    int carve_out;        /* the preferred percentage of shared memory, or -1 */
    uint32_t module;
    const void *handle;
    bool unloaded, launched;
    char name[];
};

/* Starts as {0}. */
struct kernel_table {
    struct known_kernel *slots[KERNEL_TABLE_SLOTS];
};

void kernel_table_load(struct kernel_table *table, uint32_t module, const char *name,
                       struct kernel_code code);
void kernel_table_unload(struct kernel_table *table, uint32_t module);

/* Gives the kernel if this is the handle's first launch in the trace, so that its attributes can be
 * read while the handle is valid. Otherwise NULL. */
struct known_kernel *kernel_table_launch(struct kernel_table *table, const char *name,
                                         const void *handle);

/* Forgets which kernels were launched, and those that were unloaded. */
void kernel_table_begin_trace(struct kernel_table *table);

/* NULL where no kernel has the name, or kernels with different code may be meant. */
const struct known_kernel *kernel_table_find(struct kernel_table *table, const char *name);

/* Forgets everything. */
void kernel_table_clear(struct kernel_table *table);

#endif
