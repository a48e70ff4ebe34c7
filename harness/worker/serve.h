/* A worker's life: it answers the driver's requests about one program. */
#ifndef HARNESS_WORKER_SERVE_H
#define HARNESS_WORKER_SERVE_H

#include "harness/protocol/description.h"
#include "harness/protocol/request.h"
#include "harness/protocol/visit.h"
#include "harness/worker/device/device.h"

/* A kind of program. `load` comes first, and may come again. */
struct loader {
    bool (*load)(struct loader *loader, struct error *error);
    bool (*describe)(struct loader *loader, struct arena *arena, struct description *description,
                     struct error *error);
    /* After a visit that is ROW_ERROR, nothing in the process can be trusted. */
    void (*visit)(struct loader *loader, struct device *device, const struct request *request,
                  struct visit *visit);
    size_t own_libraries; /* how many of the loaded objects were there before the program's */
};

/* Returns once the driver has no more to ask; false if no driver started this process. */
bool serve(struct loader *loader, const char *cuda_backend_path);

/* The objects that are loaded, the executable among them. */
size_t count_loaded_objects(void);

#endif
