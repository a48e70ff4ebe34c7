/* rewrite IN OUT.json: saves any readable result with today's writer, sample files included. */
#include "results/read.h"
#include "results/write.h"

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct error error = {"usage: rewrite IN OUT.json"};
    const struct result *result = argc == 3 ? result_load(&arena, argv[1], &error) : NULL;
    bool saved = result && result_save_json(result, argv[2], true, &error);
    if (!saved)
        fprintf(stderr, "%s\n", error.text);
    arena_free(&arena);
    return saved ? 0 : 1;
}
