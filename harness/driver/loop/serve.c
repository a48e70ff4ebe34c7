#include "harness/driver/loop/serve.h"

#include "harness/driver/loop/channel.h"
#include "harness/driver/plan/locations.h"
#include "harness/worker/module/module.h"
#include "harness/worker/module/trial.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct loaded_module {
    const char *path;
    bool own_copy;
    const wm_benchmark *benchmark;
};

struct server {
    struct arena *arena;
    struct loaded_module *modules;
    size_t module_count;
    const struct cuda_backend *cuda;
    struct device gpu;
    struct bench host_bench, gpu_bench;
};

struct reply {
    const void *data;
    size_t bytes;
};

static bool load_cuda(struct server *server, struct error *error)
{
    if (server->cuda)
        return true;
    const char *path = cuda_backend_path(server->arena);
    if (access(path, F_OK) != 0)
        return FAIL(error, "%s is missing: warpmark was built without CUDA, or needs `ninja`",
                    path);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    server->cuda = library ? dlsym(library, "warpmark_cuda_backend") : NULL;
    return server->cuda || FAIL(error, "%s", dlerror());
}

static struct bench *open_bench(struct server *server, int device, struct error *error)
{
    if (device == NO_DEVICE)
        return &server->host_bench;
    if (server->gpu_bench.workspace.device)
        return &server->gpu_bench;
    if (!load_cuda(server, error))
        return NULL;
    const char *failure = server->cuda->open(device, &server->gpu);
    if (failure) {
        error_set(error, "cannot open GPU %d: %s", device, failure);
        return NULL;
    }
    server->gpu_bench.workspace.device = &server->gpu;
    return &server->gpu_bench;
}

static const wm_benchmark *find_module(struct server *server, const char *path, bool own_copy,
                                       struct error *error)
{
    for (size_t i = 0; i < server->module_count; i++)
        if (!strcmp(server->modules[i].path, path) && server->modules[i].own_copy == own_copy)
            return server->modules[i].benchmark;
    const wm_benchmark *benchmark = module_load(path, own_copy, error);
    if (benchmark)
        *ARENA_APPEND(server->arena, server->modules, server->module_count) =
            (struct loaded_module){arena_text(server->arena, path), own_copy, benchmark};
    else
        error_add_context(error, "%s", path);
    return benchmark;
}

static bool measure(struct server *server, const struct job *job, struct arena *arena,
                    struct reply *reply, struct error *error)
{
    const wm_benchmark *benchmarks[2] = {0};
    for (size_t turn = 0; turn < job->side_count; turn++) {
        size_t side = (turn + job->round) % job->side_count;
        benchmarks[side] =
            find_module(server, job->sides[side].module, job->own_copies && turn == 1, error);
        if (!benchmarks[side])
            return false;
    }
    struct bench *bench = open_bench(server, job->device, error);
    if (!bench)
        return false;
    struct outcome outcome = {0};
    trial_run(bench, job, benchmarks, arena, &outcome);
    const char *text = outcome_encode(arena, &outcome);
    *reply = (struct reply){text, strlen(text)};
    return true;
}

static bool survey(struct server *server, struct arena *arena, struct reply *reply,
                   struct error *error)
{
    struct gpu_survey *found = ARENA_NEW(arena, struct gpu_survey, 1);
    *reply = (struct reply){found, sizeof *found};
    if (!load_cuda(server, error))
        return false;
    const char *failure = server->cuda->survey(found);
    return !failure || FAIL(error, "%s", failure);
}

static bool answer(struct server *server, const struct job *job, struct arena *arena,
                   struct reply *reply, struct error *error)
{
    if (job->kind == JOB_MEASURE)
        return measure(server, job, arena, reply, error);
    if (job->kind == JOB_SURVEY)
        return survey(server, arena, reply, error);
    struct module_description *description = ARENA_NEW(arena, struct module_description, 1);
    *reply = (struct reply){description, sizeof *description};
    return module_describe(job->sides[0].module, description, error);
}

void serve_jobs(struct arena *arena, int channel)
{
    struct server *server = ARENA_NEW(arena, struct server, 1);
    struct job *job = ARENA_NEW(arena, struct job, 1);
    server->arena = arena;
    server->host_bench.workspace.device = &host_device;
    for (bool open = true; open && channel_receive(channel, job, sizeof *job);) {
        struct arena job_arena = {0};
        struct error error = {0};
        struct reply reply = {0};
        bool refused = !answer(server, job, &job_arena, &reply, &error);
        if (refused)
            reply = (struct reply){error.text, strlen(error.text)};
        struct reply_header header = {reply.bytes, refused};
        /* The worker is killed without warning, so what a module printed must leave now. */
        fflush(stdout);
        open = channel_send(channel, &header, sizeof header) &&
               channel_send(channel, reply.data, reply.bytes);
        arena_free(&job_arena);
    }
}
