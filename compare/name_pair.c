#include "compare/name_pair.h"

#include <string.h>

static bool resolve(struct arena *arena, const char *text, const struct name_set *refs,
                    const struct name_set *cmps, struct name_pair *pair, struct error *error)
{
    bool has_ref = false;
    /* A name may itself hold '=', so each is tried. */
    for (const char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '=')) {
        *pair = (struct name_pair){arena_text_n(arena, text, (size_t)(sign - text)), sign + 1};
        if (name_set_find(refs, pair->ref) == NAME_ABSENT)
            continue;
        if (name_set_find(cmps, pair->cmp) != NAME_ABSENT)
            return true;
        has_ref = true;
    }
    return FAIL(error, "--pair %s: the %s has no such benchmark; it has %s", text,
                has_ref ? "candidate" : "reference", name_set_list(arena, has_ref ? cmps : refs));
}

bool name_pairs_resolve(struct arena *arena, const char *const *texts, size_t count,
                        const struct name_set *refs, const struct name_set *cmps,
                        struct name_pair *pairs, struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!resolve(arena, texts[i], refs, cmps, &pairs[i], error))
            return false;
    return true;
}
