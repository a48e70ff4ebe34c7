/* Hashes of code that leave out what only tells where and when it was built. */
#ifndef HARNESS_DRIVER_SAMENESS_CODE_HASH_H
#define HARNESS_DRIVER_SAMENESS_CODE_HASH_H

#include "harness/driver/code/elf_file.h"
#include "harness/driver/project/files.h"

/* Where a build came from. These texts are masked wherever they stand as a whole. */
struct build_origin {
    const char *folder;
    const char *source;              /* NULL where it is not known */
    const char *const *commit_names; /* the longest first, and then NULL; or NULL */
};

/* Of a module, an executable or a library; false for any other file. */
bool hash_host_code(const struct build_origin *origin, const char *path, uint64_t *hash);
/* Of the GPU code in such a file, whose section holds it. */
uint64_t hash_device_code(const struct build_origin *origin, const char *path,
                          const struct elf_section *fat_binary);

/* Adds bytes to a hash, with the origin and nvcc's generated names masked. It overwrites the bytes.
 */
uint64_t add_masked(uint64_t hash, const struct build_origin *origin, char *bytes, size_t size);
uint64_t add_masked_text(uint64_t hash, const struct build_origin *origin, const char *text);

#endif
