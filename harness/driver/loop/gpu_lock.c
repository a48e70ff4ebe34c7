#include "harness/driver/loop/gpu_lock.h"

#include "harness/driver/loop/worker.h"
#include "harness/worker/device/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define RETRY_SECONDS 0.05

int gpu_lock(const struct gpu_description *gpu, double deadline)
{
    /* Not under TMPDIR: every user and job must find the same file. */
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/tmp/warpmark-%s.lock", gpu->uuid);
    /* Another user's file in /tmp can be opened, but not with O_CREAT. */
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0)
        file = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC | O_CREAT, 0644);
    for (bool told = false; file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0; told = true) {
        if (errno != EWOULDBLOCK || interrupted() || monotonic_seconds() > deadline) {
            close(file);
            return -1;
        }
        if (!told)
            fprintf(stderr, "warpmark: waiting for another run on GPU %d\n", gpu->figures.id);
        sleep_seconds(RETRY_SECONDS);
    }
    return file;
}
