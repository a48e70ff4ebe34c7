#include "harness/driver/cli/ab.h"

static bool set_confidence(void *field, const char *text, struct error *error)
{
    const double *confidence = field;
    return set_percent(field, text, error) && ((*confidence >= 0.5 && *confidence <= 0.9999) ||
                                               FAIL(error, "'%s' is not from 50 to 99.99", text));
}

const struct cli_option pairing_options[] = {
    {"confidence", 0, "PERCENT",
     "that an unchanged table raises no alarm, and a slow row does not pass (95)", set_confidence,
     offsetof(struct result_pairing, confidence)},
    {"min-effect", 0, "PERCENT", "the least change that is FAST or SLOW (0.5)", set_percent,
     offsetof(struct result_pairing, min_effect)},
    {"resolution", 0, "PERCENT",
     "SAME needs an interval within this (the budget plus 1; else 1 to 2.5)", set_percent,
     offsetof(struct result_pairing, resolution)},
    {0},
};

#define FIELD(member) offsetof(struct ab, member)

const struct cli_option ab_options[] = {
    {"budget", 0, "SECONDS", "a limit on the whole run, builds apart", set_seconds, FIELD(budget)},
    {"changed-only", 0, NULL, "time no benchmark whose code is the same on both sides", set_flag,
     FIELD(changed_only)},
    {"stop-at-budget", 0, NULL, "spend no time on changes that are under --fail-above", set_flag,
     FIELD(settings.stop_at_budget)},
    {"plant", 0, "PERCENT", "lengthen CMP's calls by this share, to test the gate", set_percent,
     FIELD(planted)},
    {"profile", 0, NULL, "use warpmark run --profile on one side", NULL, 0},
    {0},
};
