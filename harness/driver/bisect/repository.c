#include "harness/driver/bisect/repository.h"

#include "compare/history/date.h"
#include "harness/driver/project/git.h"

#include <stdlib.h>
#include <string.h>

/* A command line has room for this many hashes. Commits on any branch are found without them. */
enum { MOST_NAMED_COMMITS = 10000, LONGEST_BUILD_NUMBER = 10 };

static char *ask_git(struct arena *arena, const char *const *words)
{
    struct error ignored;
    return git_output(arena, NULL, words, &ignored);
}

static const char *resolve(struct arena *arena, const char *name)
{
    struct error ignored;
    const char *hash = NULL;
    /* A build's number could be taken for the start of a hash. */
    if (name[strspn(name, "0123456789")] || strlen(name) > LONGEST_BUILD_NUMBER)
        revision_resolve(arena, NULL, name, &hash, &ignored);
    return hash;
}

const char *stored_commit_name(struct commit_names *names, const char *name)
{
    struct arena *arena = names->arena;
    if (!names->count)
        names->lacks_repository = !ask_git(arena, WORDS("rev-parse", "--git-dir"));
    const size_t number = name_set_find(&names->asked, name);
    if (number < names->count)
        return names->answers[number];
    name = arena_text(arena, name);
    name_set_add(arena, &names->asked, name);
    const char *hash = names->lacks_repository ? NULL : resolve(arena, name);
    return *ARENA_APPEND(arena, names->answers, names->count) = hash ? hash : name;
}

const char *web_address(struct arena *arena, const char *remote)
{
    const char *scheme_end = strstr(remote, "://");
    const char *host = scheme_end ? scheme_end + strlen("://") : remote;
    const char *user_end = memrchr(host, '@', strcspn(host, "/"));
    host = user_end ? user_end + 1 : host;
    const bool is_web = scheme_end && !strncmp(remote, "http", strlen("http"));
    /* The port of an ssh address is not that of the web pages. */
    const int host_length = (int)strcspn(host, is_web ? "/" : ":/");
    const char *path = scheme_end ? strchr(host, '/') : strchr(host, ':');
    if (!path || !host_length || !memchr(host, '.', (size_t)host_length) || *host == '.')
        return NULL;
    path += strspn(path, ":/");
    int length = (int)strcspn(path, "?#");
    while (length && path[length - 1] == '/')
        length--;
    if (length > 4 && !strncmp(path + length - 4, ".git", 4))
        length -= 4;
    return arena_format(arena, "%s://%.*s/%.*s", strncmp(remote, "http:", 5) ? "https" : "http",
                        host_length, host, length, path);
}

/* Lists the first-parent ancestors of the branches, of `tip` and of the stored commits. Each takes
 * four lines: its hash, its parents, its time and its subject. */
static char *list_commits(const struct graph *graph, const struct name_set *stored, const char *tip)
{
    const char **starts = ARENA_NEW(graph->arena, const char *, stored->count + 3);
    size_t count = 0;
    for (size_t i = stored->count; i-- && count < MOST_NAMED_COMMITS;) {
        const struct graph_commit *known = graph_commit(graph, stored->names[i]);
        if (is_commit_hash(stored->names[i]) && (!known || !known->parent))
            starts[count++] = stored->names[i];
    }
    starts[count++] = tip ? tip : "HEAD";
    starts[count] = "--";
    return ask_git(graph->arena, words_join(graph->arena,
                                            WORDS("log", "--first-parent", "--ignore-missing",
                                                  "--no-show-signature", "--format=%H%n%P%n%ct%n%s",
                                                  "--branches", "--remotes", "HEAD"),
                                            starts));
}

struct listed_commit {
    const char *hash, *parent, *time, *subject;
};

/* Gives whether any of the commits is stored. */
static bool parse_commits(struct arena *arena, char *text, const struct name_set *stored,
                          struct listed_commit **commits, size_t *count)
{
    bool any_stored = false;
    while (text && *text) {
        char *lines[4];
        for (size_t i = 0; i < COUNT_OF(lines); i++)
            lines[i] = text ? strsep(&text, "\n") : arena_text(arena, "");
        lines[1][strcspn(lines[1], " ")] = '\0';
        *ARENA_APPEND(arena, *commits, *count) =
            (struct listed_commit){lines[0], lines[1], lines[2], lines[3]};
        any_stored |= name_set_find(stored, lines[0]) != NAME_ABSENT;
    }
    return any_stored;
}

/* An annotated tag comes twice, and the second line, marked ^{}, has its commit. */
static void read_refs(struct graph *graph)
{
    static const char *const kinds[] = {"HEAD", "refs/heads/", "refs/remotes/", "refs/tags/"};
    for (char *text = ask_git(graph->arena, WORDS("show-ref", "--head", "--dereference")); text;) {
        char *ref = strsep(&text, "\n");
        const char *hash = strsep(&ref, " ");
        for (size_t i = 0; ref && i < COUNT_OF(kinds); i++)
            if (!strncmp(ref, kinds[i], strlen(kinds[i])))
                graph_set_ref(graph, arena_text_n(graph->arena, ref, strcspn(ref, "^")), hash);
    }
}

/* A shallow clone does not say what came before its oldest commit. The best guess is where the
 * store last saw its branch, or main; a full clone corrects that. */
static void bridge_shallow_gap(struct graph *graph, const char *last_seen, size_t known_before)
{
    const struct name_set line = graph_ancestry(graph, graph_target(graph, "HEAD")).hashes;
    if (!last_seen || !line.count || name_set_find(&line, last_seen) != NAME_ABSENT)
        return;
    const char *oldest = line.names[line.count - 1];
    if (name_set_find(&graph->hashes, oldest) >= known_before)
        graph_link(graph, oldest, last_seen);
}

const char *read_repository(struct graph *graph, const struct name_set *stored,
                            const char *revision)
{
    struct arena *arena = graph->arena;
    const char *shallow = ask_git(arena, WORDS("rev-parse", "--is-shallow-repository"));
    if (!shallow)
        return NULL;
    const bool is_shallow = !strcmp(shallow, "true");
    const char *remote = ask_git(arena, WORDS("config", "remote.origin.url"));
    const char *url = remote ? web_address(arena, remote) : NULL;
    const char *hash = revision ? resolve(arena, revision) : NULL;
    struct listed_commit *commits = NULL;
    size_t count = 0;
    /* A shallow clone may hold none of the stored commits, and then only its remote tells. */
    if (!parse_commits(arena, list_commits(graph, stored, hash), stored, &commits, &count) &&
        !(is_shallow && url && graph->url && graph->commit_count && !strcmp(url, graph->url)))
        return NULL;

    const char *branch = ask_git(arena, WORDS("symbolic-ref", "--quiet", "HEAD"));
    const char *last_seen = graph_target(graph, branch);
    if (is_shallow && !last_seen)
        last_seen = graph_target(graph, graph_main_ref(graph));
    const size_t known_before = graph->commit_count;
    for (const struct listed_commit *each = commits; each < commits + count; each++) {
        struct graph_commit *commit =
            graph_link(graph, each->hash, is_shallow && !*each->parent ? NULL : each->parent);
        if (name_set_find(stored, each->hash) == NAME_ABSENT)
            continue;
        commit->date = date_from_number(arena, strtod(each->time, NULL));
        commit->subject = each->subject;
    }
    read_refs(graph);
    graph->head = branch ? branch : "HEAD";
    graph->url = url ? url : graph->url;
    if (is_shallow)
        bridge_shallow_gap(graph, last_seen, known_before);
    return hash;
}
