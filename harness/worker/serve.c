#include "harness/worker/serve.h"

#include "harness/protocol/channel.h"
#include "harness/worker/heartbeat.h"
#include "harness/worker/quiet_bus.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct server {
    struct loader *loader;
    const char *cuda_path;
    const struct cuda_backend *cuda;
    struct device host, gpu;
};

struct loaded_objects {
    struct arena *arena;
    const char **paths;
    size_t count;
};

static int note_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct loaded_objects *objects = data;
    *ARENA_APPEND(objects->arena, objects->paths, objects->count) = object->dlpi_name;
    return 0;
}

size_t count_loaded_objects(void)
{
    struct arena arena = {0};
    struct loaded_objects objects = {.arena = &arena};
    dl_iterate_phdr(note_object, &objects);
    arena_free(&arena);
    return objects.count;
}

static bool load_cuda(struct server *server, struct error *error)
{
    if (server->cuda)
        return true;
    if (access(server->cuda_path, F_OK) != 0)
        return FAIL(error, "%s is missing: warpmark was built without CUDA, or needs `ninja`",
                    server->cuda_path);
    void *library = dlopen(server->cuda_path, RTLD_NOW | RTLD_LOCAL);
    server->cuda = library ? dlsym(library, "warpmark_cuda_backend") : NULL;
    return server->cuda || FAIL(error, "%s", dlerror());
}

static bool is_traced(const struct request *request)
{
    struct sampling sampling = default_sampling;
    sampling_apply(&sampling, request->options);
    return request->traced && !sampling.no_device_time && !sampling.profile;
}

static bool open_gpu(struct server *server, const struct request *request, struct error *error)
{
    const int id = request->device;
    if (id == NO_DEVICE || server->gpu.wait)
        return true;
    if (!load_cuda(server, error))
        return false;
    if (is_traced(request) && server->cuda->attach_tracer)
        server->cuda->attach_tracer();
    const char *failure = server->cuda->open(id, &server->gpu);
    if (failure)
        return FAIL(error, "cannot open GPU %d: %s", id, failure);
    quiet_bus_calibrate(&server->gpu);
    return true;
}

static bool survey(struct server *server, const struct request *request, struct arena *arena,
                   struct message *reply, struct error *error)
{
    if (!load_cuda(server, error))
        return false;
    if (request->kind == REQUEST_OCCUPANTS) {
        int count = server->cuda->count_occupants(request->gpu_uuid);
        *reply = (struct message){arena_copy(arena, &count, 1, sizeof count), sizeof count};
        return true;
    }
    struct gpu_survey *found = ARENA_NEW(arena, struct gpu_survey, 1);
    *reply = (struct message){(char *)found, sizeof *found};
    const char *failure = server->cuda->survey(found);
    return !failure || FAIL(error, "%s", failure);
}

static bool describe(struct loader *loader, struct arena *arena, struct message *reply,
                     struct error *error)
{
    struct description description = {0};
    struct loaded_objects objects = {.arena = arena};
    if (!loader->describe(loader, arena, &description, error))
        return false;
    /* They come in the order of loading. The kernel's own has no file. */
    dl_iterate_phdr(note_object, &objects);
    for (size_t i = loader->own_libraries; i < objects.count; i++)
        if (strchr(objects.paths[i], '/') &&
            strcmp(basename(objects.paths[i]), WORKER_LIBRARY) != 0)
            *ARENA_APPEND(arena, description.libraries, description.library_count) =
                objects.paths[i];
    *reply = wire_encode(arena, description_code, &description);
    return true;
}

static bool answer(struct server *server, const struct request *request, struct arena *arena,
                   struct message *reply, struct error *error)
{
    struct loader *loader = server->loader;
    if (request->kind == REQUEST_SURVEY || request->kind == REQUEST_OCCUPANTS)
        return survey(server, request, arena, reply, error);
    if (!loader->load(loader, error))
        return false;
    if (request->kind == REQUEST_DESCRIBE)
        return describe(loader, arena, reply, error);
    if (!open_gpu(server, request, error))
        return false;
    if (request->kind == REQUEST_VISIT) {
        struct device *device = request->device == NO_DEVICE ? &server->host : &server->gpu;
        struct visit visit = {.arena = arena,
                              .gpu_uuid = device->gpu.uuid,
                              .ptx_version = device->gpu.figures.ptx_version};
        if (!is_traced(request) && device->detach_tracer)
            device->detach_tracer();
        loader->visit(loader, device, request, &visit);
        *reply = wire_encode(arena, visit_code, &visit);
    }
    return true;
}

bool serve(struct loader *loader, const char *cuda_backend_path)
{
    /* A benchmark's own children have no business with the channel. */
    if (fcntl(WORKER_CHANNEL, F_SETFD, FD_CLOEXEC) != 0)
        return false;
    struct server server = {.loader = loader, .cuda_path = cuda_backend_path, .host = host_device};
    heartbeat_begin();
    for (bool open = true; open;) {
        struct arena arena = {0};
        struct error error = {0};
        struct request request = {0};
        struct message message = {0};
        struct message reply = {0};
        open = channel_receive(WORKER_CHANNEL, &arena, &message) == MESSAGE_DATA &&
               wire_decode(&arena, message, request_code, &request);
        if (open) {
            bool answered = answer(&server, &request, &arena, &reply, &error);
            heartbeat();
            /* The worker may be killed without warning, so what it printed must leave now. */
            fflush(stdout);
            open = answered ? channel_send(WORKER_CHANNEL, MESSAGE_DATA, reply)
                            : channel_send(WORKER_CHANNEL, MESSAGE_REFUSAL,
                                           (struct message){error.text, strlen(error.text)});
        }
        arena_free(&arena);
    }
    return true;
}
