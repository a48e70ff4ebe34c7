#include "harness/protocol/visit.h"

#include <stdarg.h>
#include <stdio.h>

bool visit_end(struct visit *visit, enum row_state state, const char *format, ...)
{
    if (visit->state != ROW_MEASURED)
        return false;
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    visit->state = state;
    visit->reason = arena_text(visit->arena, reason);
    return false;
}

bool visit_lacks_memory(struct visit *visit, const char *what)
{
    visit->lacked_memory |= visit->state == ROW_MEASURED;
    return visit_end(visit, ROW_SKIPPED, "does not fit in memory: %s", what);
}

void series_add(struct arena *arena, struct series *series, double value)
{
    *ARENA_APPEND(arena, series->values, series->count) = (float)value;
}

static void code_figure(struct wire *wire, void *item)
{
    struct figure *figure = item;
    const char **texts[] = {&figure->tag, &figure->name, &figure->hint, &figure->description,
                            &figure->text};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        wire_text(wire, texts[i]);
}

static void code_work(struct wire *wire, void *item)
{
    struct work_item *work = item;
    wire_text(wire, &work->name);
    wire_text(wire, &work->limited_by);
    wire_text(wire, &work->code_hash);
}

static void code_digest(struct wire *wire, void *item)
{
    struct output_digest *digest = item;
    WIRE_ITEMS(wire, digest->excerpt, digest->excerpt_bytes, NULL);
}

void visit_code(struct wire *wire, void *item)
{
    struct visit *visit = item;
    wire_bytes(wire, visit, sizeof *visit);
    wire_text(wire, &visit->reason);
    wire_text(wire, &visit->gpu_uuid);
    for (int timer = 0; timer < TIMERS; timer++)
        WIRE_ITEMS(wire, visit->times[timer].values, visit->times[timer].count, NULL);
    WIRE_ITEMS(wire, visit->clocks.values, visit->clocks.count, NULL);
    WIRE_ITEMS(wire, visit->figures, visit->figure_count, code_figure);
    WIRE_ITEMS(wire, visit->notes, visit->note_count, wire_text_item);
    WIRE_ITEMS(wire, visit->outputs.items, visit->outputs.count, code_digest);
    wire_text(wire, &visit->no_device_time);
    WIRE_ITEMS(wire, visit->work, visit->work_count, code_work);
}

bool visit_decode(struct arena *arena, struct message message, struct visit *visit)
{
    *visit = (struct visit){0};
    bool whole = wire_decode(arena, message, visit_code, visit) && visit->state <= ROW_ERROR &&
                 visit->check <= CHECK_FAILED && visit->cache <= CACHE_WARM;
    if (!whole)
        *visit = (struct visit){0};
    visit->arena = arena;
    return whole;
}
