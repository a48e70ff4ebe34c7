#include "harness/driver/loop/gpu_lock.h"

#include "harness/driver/process/child.h"
#include "harness/protocol/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define RETRY_SECONDS 0.05

int gpu_lock(const struct gpu_description *gpu, struct error *error)
{
    /* Not under TMPDIR: every user and job must find the same file. */
    const char *folder = getenv("WARPMARK_LOCK_DIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/warpmark-%s.lock", folder && *folder ? folder : "/tmp",
             gpu->uuid);
    /* Another user's file in /tmp can be opened, but not with O_CREAT. NFS locks only files that
     * are open for writing, and elsewhere reading is enough. */
    const int flags = O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int file = open(path, flags | O_RDWR);
    if (file < 0 && errno != ENOENT)
        file = open(path, flags | O_RDONLY);
    else if (file < 0 && (file = open(path, flags | O_RDWR | O_CREAT, 0666)) >= 0)
        fchmod(file, 0666);
    for (bool told = false; file >= 0; told = true) {
        if (flock(file, LOCK_EX | LOCK_NB) == 0)
            return file;
        if (errno != EWOULDBLOCK || interrupted())
            break;
        if (!told)
            fprintf(stderr, "warpmark: waiting for another run on GPU %d\n", gpu->figures.id);
        sleep_seconds(RETRY_SECONDS);
    }
    error_set(error,
              "GPU %d was not locked against other runs: %s: %s (WARPMARK_LOCK_DIR names another "
              "folder)",
              gpu->figures.id, path, strerror(errno));
    if (file >= 0)
        close(file);
    return -1;
}
