/* What `ab` shares with the commands that are built on it, `changed` and `bisect`.
 *
 * A command starts from ab_defaults and parses its options. ab_resolve_both then turns the operands
 * into two sides, building those that are revisions. ab_plan pairs their rows into a study. Once
 * that has run, ab_record_sides completes the result, and ab_report saves, judges and prints it. */
#ifndef HARNESS_DRIVER_CLI_AB_H
#define HARNESS_DRIVER_CLI_AB_H

#include "harness/driver/ab/sides.h"
#include "harness/driver/ab/study.h"
#include "harness/driver/cli/judging.h"
#include "harness/driver/cli/outputs.h"

#define AB_OPERANDS "[BRANCH | A...B | REF CMP]"

struct ab {
    struct measuring measuring;
    struct outputs outputs;
    struct judging *judging;
    struct ab_settings settings;
    double budget, planted;
    bool changed_only;
    struct word_list configure, scripts;
    const char *dependency, *environment;
    uint64_t invocation_id; /* as in struct build_recipe */
};

struct ab ab_defaults(struct invocation *call);

/* The target of both is a struct ab. */
extern const struct cli_option build_options[], ab_options[];

#define AB_OPTION_GROUPS(ab)                                                                       \
    {"Rows", selection_options, &(ab).measuring.selection},                                        \
        {NULL, device_options, &(ab).measuring}, {"Building revisions", build_options, &(ab)},     \
        {"Pairing", ab_options, &(ab)}, {NULL, pairing_options, &(ab).settings.rule},              \
        {"Judging", config_options, NULL}, {NULL, judging_options, (ab).judging},                  \
        {"Output", output_options, &(ab).outputs}, {"Running", loop_options, (ab).measuring.loop}, \
        {"Sampling, in each process", sampling_options, NULL},                                     \
    {                                                                                              \
        "Stopping, for rows that only one side has", stopping_options, NULL                        \
    }

/* So that one --config file serves all the commands that judge. */
#define OTHER_JUDGES_OPTION_GROUPS                                                                 \
    {for_other_commands, build_options, NULL}, {for_other_commands, ab_options, NULL},             \
        {for_other_commands, pairing_options, NULL}, {for_other_commands, judging_options, NULL},  \
        {for_other_commands, device_options, NULL}, {for_other_commands, shard_options, NULL},     \
        {for_other_commands, loop_options, NULL}, {for_other_commands, sampling_options, NULL},    \
    {                                                                                              \
        for_other_commands, stopping_options, NULL                                                 \
    }

/* The target is a struct result_pairing. */
extern const struct cli_option pairing_options[];

/* For the call's default_policy: warpmark.policy at the repository's root, if there is one and a
 * side is a revision. */
const char *ab_default_policy(const struct invocation *call);
/* Call before ab_plan. It drops the policy's `accept` lines that the reference's commit already
 * has. */
void ab_use_reference_policy(struct invocation *call, struct ab *ab, const char *commit);

/* One operand, which is built if it is a revision. */
bool ab_resolve(struct invocation *call, struct ab *ab, const char *word, struct side_source *side);
/* The call's operands, in any of the forms of operands.h. It uses the reference's policy too. */
bool ab_resolve_both(struct invocation *call, struct ab *ab, struct side_source *sides[2]);
/* Stores the sides' commits, and what `compare` needs to judge the result again. */
void ab_record_sides(struct invocation *call, struct ab *ab, struct side_source *const sides[2],
                     struct result *result);
/* Pairs the sides' rows, and gives the hash of all that decides what is measured. */
bool ab_plan(struct invocation *call, struct ab *ab, struct side_source *const sides[2],
             struct study *study, uint64_t *hash);
/* Saves, judges and prints. */
enum exit_status ab_report(struct invocation *call, struct ab *ab, const struct result *result);

#endif
