#include "harness/worker/device/kernel_table.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define NO_MODULE UINT32_MAX

static struct known_kernel **slot_for(struct kernel_table *table, const char *name)
{
    return &table->slots[XXH3_64bits(name, strlen(name)) % KERNEL_TABLE_SLOTS];
}

void kernel_table_load(struct kernel_table *table, uint32_t module, const char *name,
                       struct kernel_code code)
{
    struct known_kernel **slot = slot_for(table, name);
    const size_t size = strlen(name) + 1;
    struct known_kernel *kernel = malloc(sizeof *kernel + size);
    if (!kernel)
        abort();
    *kernel = (struct known_kernel){.next = *slot, .code = code, .module = module};
    memcpy(kernel->name, name, size);
    *slot = kernel;
}

/* The records of its launches may still be to come. */
void kernel_table_unload(struct kernel_table *table, uint32_t module)
{
    for (size_t i = 0; i < KERNEL_TABLE_SLOTS; i++)
        for (struct known_kernel *kernel = table->slots[i]; kernel; kernel = kernel->next)
            kernel->unloaded |= kernel->module == module;
}

typedef bool kernel_test(const struct known_kernel *kernel);

static bool is_loaded(const struct known_kernel *kernel)
{
    return !kernel->unloaded;
}

static bool awaits_handle(const struct known_kernel *kernel)
{
    return !kernel->unloaded && !kernel->handle;
}

static bool was_launched(const struct known_kernel *kernel)
{
    return kernel->launched;
}

/* Gives how many different codes, up to 2, the kernels of this name have that pass the test. */
static int match(struct kernel_table *table, const char *name, kernel_test *test,
                 struct known_kernel **newest)
{
    *newest = NULL;
    for (struct known_kernel *kernel = *slot_for(table, name); kernel; kernel = kernel->next) {
        if (!test(kernel) || strcmp(kernel->name, name) != 0)
            continue;
        if (*newest && (*newest)->code.hash != kernel->code.hash)
            return 2;
        *newest = *newest ? *newest : kernel;
    }
    return *newest != NULL;
}

struct known_kernel *kernel_table_launch(struct kernel_table *table, const char *name,
                                         const void *handle)
{
    struct known_kernel *kernel = *slot_for(table, name);
    for (; kernel; kernel = kernel->next) {
        if (kernel->handle == handle && !kernel->unloaded && !strcmp(kernel->name, name)) {
            const bool is_first = !kernel->launched;
            kernel->launched = true;
            return is_first ? kernel : NULL;
        }
    }
    const int waiting = match(table, name, awaits_handle, &kernel);
    if (waiting != 1) {
        /* It is a second handle to a kernel that has one, or there is no telling what it is. */
        const bool is_known = !waiting && match(table, name, is_loaded, &kernel) == 1;
        kernel_table_load(table, is_known ? kernel->module : NO_MODULE, name,
                          is_known ? kernel->code : (struct kernel_code){0});
        kernel = *slot_for(table, name);
    }
    kernel->handle = handle;
    kernel->launched = true;
    return kernel;
}

static void forget(struct kernel_table *table, bool all)
{
    for (size_t i = 0; i < KERNEL_TABLE_SLOTS; i++) {
        for (struct known_kernel **link = &table->slots[i]; *link;) {
            struct known_kernel *kernel = *link;
            kernel->launched = false;
            if (all || kernel->unloaded) {
                *link = kernel->next;
                free(kernel);
            } else {
                link = &kernel->next;
            }
        }
    }
}

void kernel_table_begin_trace(struct kernel_table *table)
{
    forget(table, false);
}

void kernel_table_clear(struct kernel_table *table)
{
    forget(table, true);
}

/* A graph's kernels are launched without a word to us. */
const struct known_kernel *kernel_table_find(struct kernel_table *table, const char *name)
{
    struct known_kernel *kernel = NULL;
    const int launched = match(table, name, was_launched, &kernel);
    return (launched ? launched : match(table, name, is_loaded, &kernel)) == 1 ? kernel : NULL;
}
