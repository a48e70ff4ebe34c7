/* The kernels in a cubin, which is an ELF file of machine code for one GPU architecture. */
#ifndef HARNESS_WORKER_DEVICE_CUBIN_H
#define HARNESS_WORKER_DEVICE_CUBIN_H

#include <stddef.h>
#include <stdint.h>

struct kernel_code {
    uint64_t hash; /* 0 where unknown */
    unsigned instructions;
};

typedef void cubin_visitor(void *context, const char *name, struct kernel_code code);

/* Calls `visit` for each kernel. Bytes that are no cubin have none. */
void cubin_read(const void *bytes, size_t size, cubin_visitor *visit, void *context);

#endif
