/* Which files a program could load as it runs, told from what it imports and the texts that it
 * holds. A name may be put together at run time, so to open any file is to reach many. */
#ifndef HARNESS_DRIVER_SAMENESS_REACH_H
#define HARNESS_DRIVER_SAMENESS_REACH_H

#include "harness/driver/sameness/code_hash.h"

/* Starts as {0}. */
struct reach {
    bool opens_files;
    bool compiles;         /* it can hand sources to NVRTC, or to a program that it starts */
    struct name_set names; /* the last part of each text, which may be a file's name */
    struct name_set paths; /* those of its texts that lead into the sources, as absolute paths */
};

/* Adds what the file can reach. One that is no code is searched for the path of the sources. */
void reach_add(struct arena *arena, const struct build_origin *origin, const char *path,
               struct reach *reach);

#endif
