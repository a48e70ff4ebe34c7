#include "harness/worker/module/region.h"

enum { GUARD_BYTES = 4096 };

static const struct device *owner(const struct device *device, const struct region *region)
{
    return region->mapped ? &host_device : device;
}

bool region_reserve(const struct device *device, struct region *region,
                    struct region_request request)
{
    size_t guard = request.exact ? 0 : GUARD_BYTES;
    size_t needed = 2 * guard + request.misalignment + request.bytes;
    if (request.bytes > SIZE_MAX / 2)
        return false;
    if (request.exact || needed > region->capacity) {
        region_release(device, region);
        size_t capacity = needed ? needed : 1;
        char *base = device->allocate(capacity, request.mapped);
        if (!base)
            return false;
        *region = (struct region){.base = base, .capacity = capacity, .mapped = request.mapped};
    }
    region->data = region->base + guard + request.misalignment;
    region->bytes = request.bytes;
    region->guard_bytes = guard;
    region->guard_byte = request.guard_byte;
    if (guard) {
        owner(device, region)->set(region->data - guard, request.guard_byte, guard);
        owner(device, region)->set(region->data + region->bytes, request.guard_byte, guard);
    }
    return true;
}

void region_release(const struct device *device, struct region *region)
{
    if (region->base)
        device->release(region->base, region->capacity, region->mapped);
    *region = (struct region){0};
}

const char *region_damage(const struct device *device, const struct region *region)
{
    size_t guard = region->guard_bytes;
    device = owner(device, region);
    if (!guard)
        return NULL;
    if (device->find_other_byte(region->data + region->bytes, region->guard_byte, guard) !=
        NOT_FOUND)
        return "past the end";
    if (device->find_other_byte(region->data - guard, region->guard_byte, guard) != NOT_FOUND)
        return "before the start";
    return NULL;
}
