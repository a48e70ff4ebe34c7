/* What can be measured, as data. Readers, writers and judges handle every metric alike. */
#ifndef RESULTS_METRIC_H
#define RESULTS_METRIC_H

#include "results/text/name_set.h"

enum unit {
    UNIT_NONE,
    UNIT_SECONDS,
    UNIT_BYTES,
    UNIT_RATIO,
    UNIT_HERTZ,
    UNIT_ITEMS_PER_SECOND,
    UNIT_BYTES_PER_SECOND,
    UNIT_FLOPS,
    UNITS
};

struct metric {
    const char *tag;                /* of its summary in JSON */
    const char *name;               /* as --metric takes it */
    const char *title;              /* of its column */
    const char *hint, *description; /* NVBench's; or NULL */
    enum unit unit;
    bool higher_is_better;
    bool hidden;  /* from a run's tables */
    bool whole;   /* an int64 to NVBench */
    bool sampled; /* a time with a noise of its own */
    bool exact;   /* a value without statistics has no noise, rather than that of the row's time */
};

/* In the order of CSV columns. */
enum metric_id {
    METRIC_CPU_TIME,
    METRIC_GPU_TIME, /* between events */
    METRIC_ITEM_RATE,
    METRIC_BYTE_RATE,
    METRIC_UTILIZATION,
    METRIC_BATCH_TIME, /* a call's time when calls run back to back */
    METRIC_SCRATCH,
    METRIC_DEVICE_TIME, /* in which the device was busy with the call's work */
    METRIC_FLOP_RATE,
    METRIC_LARGEST_ERROR,
    METRIC_CLOCK_RATE,
    METRIC_WALLTIME,
    KNOWN_METRICS
};

extern const struct metric known_metrics[KNOWN_METRICS];

/* METRIC(GPU_TIME) */
#define METRIC(id) (&known_metrics[METRIC_##id])

bool metric_is_known(const struct metric *metric);

/* The known metric with this tag, where nv/cpu_only/ may stand for nv/cold/; or NULL. */
const struct metric *metric_with_tag(const char *tag);

/* Whether a unit or a title names a rate, as "Mrows/s", "ops/ms" and "throughput" do. */
bool names_a_rate(const char *name);

/* True for its name, title or tag. */
bool metric_is_called(const struct metric *metric, const char *text);

/* A value with its unit; "" for NAN. */
const char *metric_format(struct arena *arena, const struct metric *metric, double value);

/* The title with its unit, for CSV: "GPU Time (sec)". */
const char *metric_column_title(struct arena *arena, const struct metric *metric);

/* Users' metrics, each held once however many rows have it. Starts as {0}. */
struct metric_set {
    struct name_set tags;
    const struct metric **items;
    size_t count;
};

/* The metric of an NVBench summary, from its tag, name, hint, description, hidden and whole. Only
 * the tag is needed; the hint gives the unit and direction. The texts are copied. */
const struct metric *metric_of_summary(struct arena *arena, struct metric_set *set,
                                       struct metric summary);

/* The metric of a module's figure, tagged warpmark/figure/NAME. */
const struct metric *metric_of_figure(struct arena *arena, struct metric_set *set,
                                      const char *name);

/* The same for a CSV column, whose suffix gives the unit. */
const struct metric *metric_of_column(struct arena *arena, struct metric_set *set,
                                      const char *title);

#endif
