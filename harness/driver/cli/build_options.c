#include "harness/driver/cli/ab.h"

#define FIELD(member) offsetof(struct ab, member)

const struct cli_option build_options[] = {
    {"configure", 0, "OPTION", "passed to Meson or CMake for a revision; may be repeated", add_word,
     FIELD(configure)},
    {"dependency", 0, "REPOSITORY", "the revisions are of this one; {} in --configure is its tree",
     set_text, FIELD(dependency)},
    {0},
};

struct ab ab_defaults(struct invocation *call)
{
    return (struct ab){.measuring = measuring_defaults(call->arena),
                       .judging = judging_new(call),
                       .settings = default_ab_settings,
                       .configure = {.arena = call->arena},
                       .code = {.arena = call->arena}};
}
