#include "harness/driver/project/inputs.h"

#include "harness/driver/code/hash.h"
#include "harness/driver/process/child.h"
#include "harness/driver/project/ninja.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The record has a line "HASH KIND NAME" for each input, where KIND is one of these letters. */
enum input_kind {
    INPUT_FILE = 'f',
    INPUT_FOLDER = 'd',   /* all its headers and profiles, since a new one may hide another */
    INPUT_TOOL = 't',     /* which file a name on PATH stands for */
    INPUT_COMPILER = 'c', /* what it says of itself, as it may only be a wrapper */
    INPUT_VARIABLE = 'v', /* all the environment variables that a glob matches */
    INPUT_HARDWARE = 'h', /* "gpu" or "cpu", for builds that are fitted to the machine */
    INPUT_PLACE = 'p',    /* the build folder, whose path is all over its files */
};

enum { HASH_DIGITS = 16, LARGEST_SCRIPT = 1 << 20 };

/* Compilers and build tools read these themselves, so no script need mention them. */
static const char *const tool_variables[] = {
    "CC",           "CXX",           "*_LD",  "C*FLAGS",
    "LDFLAGS",      "LD_RUN_PATH",   "CPATH", "C*_INCLUDE_PATH",
    "LIBRARY_PATH", "COMPILER_PATH", "GCC_*", "CUDA[A-Z]*",
    "CUDA_PATH",    "CUDA_HOME",     "NVCC*", "PKG_CONFIG*",
    "CMAKE_*",      "CPM_*",         NULL};

/* These differ from one shell to the next. PATH counts through the tools that are found on it. */
static const char *const shell_variables[] = {
    "PATH", "PWD", "OLDPWD", "HOME", "TMPDIR", "TERM", "SHLVL", "LANG", "LC_*", "WARPMARK_*", NULL};

/* Configuring looks for these, or compilers start them, so no command need name them. */
static const char *const unnamed_tools[] = {"cc", "c++", "gcc",   "g++",   "nvcc",
                                            "as", "ld",  "cmake", "meson", NULL};

/* The options that name a folder in which compilers search. */
static const char *const search_options[] = {"-I", "-isystem", "-iquote", "-fprofile-use", NULL};

static bool is_nvcc(const char *path)
{
    return !strcmp(basename(path), "nvcc");
}

static bool is_compiler(const char *path)
{
    return matches_any(basename(path), WORDS("*cc", "*++", "*cc-[0-9]*", "*++-[0-9]*", "clang",
                                             "clang-[0-9]*", "nvc"));
}

static bool is_regular(const char *path, int permission)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, permission) == 0;
}

static const char *find_on_path(struct arena *arena, const char *name)
{
    const char *variable = getenv("PATH");
    char *folders = arena_text(arena, variable ? variable : "");
    for (const char *folder; (folder = strsep(&folders, ":"));)
        if (is_regular(path_in(arena, folder, name), X_OK))
            return path_in(arena, folder, name);
    return NULL;
}

/* Hashes what the command prints, or its error. */
static uint64_t hash_output(struct arena *arena, const char *script, const char *word)
{
    struct error failure;
    const char *output =
        tool_output_with(arena, WORDS("LC_ALL=C"), WORDS("sh", "-c", script, word), &failure);
    return hash_text(0, output ? output : failure.text);
}

static uint64_t hash_variables(struct arena *arena, const char *pattern)
{
    uint64_t sum = 0;
    for (char **entry = environ; *entry; entry++)
        if (**entry == *pattern || *pattern == '*')
            if (matches_any(arena_text_n(arena, *entry, strcspn(*entry, "=")), WORDS(pattern)))
                sum += hash_text(0, *entry);
    return sum;
}

static uint64_t hash_folder(struct arena *arena, const char *folder)
{
    struct name_set files = {0};
    list_files(arena, folder, &files);
    uint64_t sum = 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *name = files.names[i];
        uint64_t hash = 0;
        struct error unreadable;
        if ((is_header_file(name) || matches_any(name, WORDS("*.gcda", "*.profdata"))) &&
            hash_file(path_in(arena, folder, name), &hash, &unreadable))
            sum += hash_text(hash, name);
    }
    return sum;
}

/* The present hash of the input that "KIND NAME" stands for. */
static const char *observe(const struct build_inputs *inputs, const char *input)
{
    struct arena *arena = inputs->arena;
    const char *name = input + 2;
    uint64_t hash = 0;
    struct error missing;
    if (*input == INPUT_FILE && !hash_file(name, &hash, &missing))
        hash = 0;
    if (*input == INPUT_FOLDER)
        hash = hash_folder(arena, name);
    const char *tool = *input == INPUT_TOOL ? find_on_path(arena, name) : NULL;
    if (tool)
        hash = hash_text(0, real_path(arena, tool));
    if (*input == INPUT_COMPILER)
        hash = hash_output(
            arena, is_nvcc(name) ? "\"$0\" --version" : "\"$0\" -v -E -x c /dev/null 2>&1", name);
    if (*input == INPUT_VARIABLE)
        hash = hash_variables(arena, name);
    if (*input == INPUT_HARDWARE)
        hash = hash_output(arena,
                           !strcmp(name, "gpu")
                               ? "nvidia-smi --query-gpu=compute_cap --format=csv | sort -u"
                               : "grep -m 1 -E '^(flags|Features)' /proc/cpuinfo",
                           "sh");
    if (*input == INPUT_PLACE)
        hash = hash_text(0, inputs->folder);
    return hash_digits(arena, hash);
}

bool inputs_are_unchanged(const struct build_inputs *inputs)
{
    const char *const *line = text_lines(inputs->arena, file_text(inputs->arena, inputs->record));
    bool same = *line;
    for (; same && *line; line++)
        same = strlen(*line) > HASH_DIGITS + 3 &&
               !strncmp(*line, observe(inputs, *line + HASH_DIGITS + 1), HASH_DIGITS);
    return same;
}

/* The inputs as "KIND NAME". Adding one may bring up more, which are added in turn. */
struct input_list {
    const struct build_inputs *inputs;
    struct arena *arena;
    struct name_set entries;
};

static void add(struct input_list *list, enum input_kind kind, const char *name)
{
    if (*name && !strchr(name, '\n'))
        name_set_add(list->arena, &list->entries, arena_format(list->arena, "%c %s", kind, name));
}

static bool lies_outside(const struct build_inputs *inputs, const char *path)
{
    const char *real = real_path(inputs->arena, path);
    return real && !path_is_within(real, inputs->home) && is_regular(real, R_OK);
}

static void add_file(struct input_list *list, const char *path)
{
    const char *real = lies_outside(list->inputs, path) ? real_path(list->arena, path) : NULL;
    if (real && !path_is_within(real, list->inputs->project))
        add(list, INPUT_FILE, path);
}

/* A folder around the repository or the cache would change with every edit. */
static void add_folder(struct input_list *list, const char *path)
{
    const struct build_inputs *inputs = list->inputs;
    const char *real = real_path(list->arena, path);
    real = real ? real : path;
    if (!path_is_within(real, inputs->home) && !path_is_within(real, inputs->project) &&
        !path_is_within(inputs->home, real) && !path_is_within(inputs->project, real))
        add(list, INPUT_FOLDER, path);
}

/* Splits as a shell does, and also where an option is joined to a file, as in -ccbin=FILE. An
 * option that names a folder stays joined to it, so `-I DIR` gives the word -IDIR. */
static void add_words(struct arena *arena, struct name_set *words, const char *text,
                      const char *separators)
{
    char *word = arena_text(arena, text);
    char *end = word;
    for (char quote = 0;; text++) {
        if (!*text || (!quote && strchr(separators, *text))) {
            *end = '\0';
            if (*text && (matches_any(word, search_options) || !strcmp(word, "-L")))
                continue;
            end++;
            if (*word)
                name_set_add(arena, words, word);
            if (!*text)
                return;
            word = end;
        } else if (quote ? *text == quote : *text == '"' || *text == '\'') {
            quote = (char)(quote ? 0 : *text);
        } else {
            *end++ = *text;
        }
    }
}

static struct name_set command_words(const struct build_inputs *inputs, const char *const *programs,
                                     const char *separators)
{
    struct name_set words = {0};
    for (const char *const *line = ninja_tool(inputs->arena, inputs->folder, "commands", programs);
         *line; line++)
        add_words(inputs->arena, &words, *line, separators);
    return words;
}

static void add_tool(struct input_list *list, const char *name)
{
    const char *path = find_on_path(list->arena, name);
    add(list, INPUT_TOOL, name);
    if (path)
        add_file(list, path);
}

/* A script may hand the work to other programs, and any script may read the environment. */
static void add_mentions(struct input_list *list, const char *path)
{
    struct arena *arena = list->arena;
    const bool is_cmake = matches_any(path, WORDS("*.cmake", "*/CMakeLists.txt"));
    struct stat status;
    const char *text =
        stat(path, &status) == 0 && status.st_size < LARGEST_SCRIPT ? file_text(arena, path) : NULL;
    for (const char *at = text; at && *at; at++) {
        const bool opens_name =
            is_cmake ? at - text >= 3 && !strncmp(at - 3, "ENV", 3) && strchr("{ ", *at)
                     : strchr("${'\"", *at) != NULL;
        if (!opens_name || !(is_cmake ? isalpha : isupper)((unsigned char)at[1]))
            continue;
        size_t length = 1;
        while (isalnum((unsigned char)at[1 + length]) || at[1 + length] == '_')
            length++;
        const char *name = arena_text_n(arena, at + 1, length);
        if (!matches_any(name, shell_variables))
            add(list, INPUT_VARIABLE, name);
    }
    struct name_set words = {0};
    if (text && !strncmp(text, "#!", 2))
        for (const char *const *line = text_lines(arena, arena_text(arena, text)); *line; line++)
            add_words(arena, &words, *line, " \t=;()");
    for (size_t i = 0; i < words.count; i++)
        if (*words.names[i] == '/' && is_regular(words.names[i], X_OK))
            add_file(list, words.names[i]);
}

static void add_what_a_program_brings(struct input_list *list, const char *path)
{
    struct arena *arena = list->arena;
    add_mentions(list, path);
    add(list, INPUT_TOOL, basename(path));
    if (is_compiler(path))
        add(list, INPUT_COMPILER, path);
    if (!is_nvcc(path))
        return;
    const char *folder = arena_text_n(arena, path, (size_t)(basename(path) - path));
    for (const char *const *part = WORDS("nvcc.profile", "ptxas", "../nvvm/bin/cicc"); *part;
         part++)
        add_file(list, arena_format(arena, "%s%s", folder, *part));
}

/* Static libraries are copied into a program. The compiler knows the folders that no -L names. */
static void add_library(struct input_list *list, const struct name_set *words, const char *name)
{
    struct arena *arena = list->arena;
    const char *file = arena_format(arena, *name == ':' ? "%s" : "lib%s.a", name + (*name == ':'));
    for (size_t i = 0; i < words->count; i++)
        if (!strncmp(words->names[i], "-L", 2))
            add_file(list, path_in(arena, path_in(arena, list->inputs->folder, words->names[i] + 2),
                                   file));
    struct error ignored;
    const char *found =
        tool_output(arena, WORDS("cc", arena_format(arena, "-print-file-name=%s", file)), &ignored);
    if (found && *found == '/')
        add_file(list, found);
}

static void add_word(struct input_list *list, const struct name_set *words, const char *word)
{
    struct arena *arena = list->arena;
    const char *folder = list->inputs->folder;
    for (const char *const *option = search_options; *option; option++)
        if (!strncmp(word, *option, strlen(*option)))
            add_folder(list, path_in(arena, folder, word + strlen(*option)));
    const char *path =
        path_in(arena, folder, *word == '-' && strchr(word, '/') ? strchr(word, '/') : word);
    if (!strncmp(word, "-l", 2))
        add_library(list, words, word + 2);
    if (!strchr(word, '/') && *word != '-' && find_on_path(arena, word))
        add_tool(list, word);
    add_file(list, path);
    /* A generator need not be executable, as in `python3 generate.py`. */
    if (is_regular(path, R_OK) && !is_source_file(path) && !is_header_file(path))
        add_mentions(list, path);
}

static void add_commands(struct input_list *list, const char *const *programs)
{
    struct name_set words = command_words(list->inputs, programs, " =,@");
    bool names_gpu = false;
    /* An option may name a file that configuring reads unknown to Ninja, as cmake -C does. */
    for (const char *const *option = list->inputs->options; option && *option; option++) {
        names_gpu |= matches_any(*option, WORDS("*[Aa][Rr][Cc][Hh]*=[0-9]*"));
        add_words(list->arena, &words, *option, "=;");
    }
    const bool is_native = name_set_find(&words, "native") != NAME_ABSENT;
    if (is_native || !names_gpu)
        add(list, INPUT_HARDWARE, "gpu");
    if (is_native)
        add(list, INPUT_HARDWARE, "cpu");

    for (size_t i = 0; i < words.count; i++)
        add_word(list, &words, words.names[i]);
}

static void gather(struct input_list *list, const char *const *programs)
{
    const struct build_inputs *inputs = list->inputs;
    add(list, INPUT_PLACE, "folder");
    for (const char *const *pattern = tool_variables; *pattern; pattern++)
        add(list, INPUT_VARIABLE, *pattern);
    for (const char *const *name = unnamed_tools; *name; name++)
        add_tool(list, *name);
    add_commands(list, programs);
    for (size_t i = 0; i < list->entries.count; i++)
        if (*list->entries.names[i] == INPUT_FILE && is_regular(list->entries.names[i] + 2, X_OK))
            add_what_a_program_brings(list, list->entries.names[i] + 2);

    const struct name_set build_files =
        ninja_inputs(list->arena, inputs->folder, WORDS("build.ninja"));
    for (size_t i = 0; i < build_files.count; i++) {
        add_mentions(list, build_files.names[i]);
        if (lies_outside(inputs, build_files.names[i]))
            add(list, INPUT_FILE, build_files.names[i]);
    }
    const struct name_set compiled = ninja_compiled_files(list->arena, inputs->folder);
    for (size_t i = 0; i < compiled.count; i++)
        add_file(list, compiled.names[i]);
}

bool inputs_record(const struct build_inputs *inputs, const char *const *programs,
                   struct error *error)
{
    struct arena *arena = inputs->arena;
    struct input_list list = {inputs, arena, {0}};
    gather(&list, programs);

    /* Inputs that are already in the record were checked before the build, and keep their hashes.
     */
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    struct name_set known = {0};
    for (const char *const *line = text_lines(arena, file_text(arena, inputs->record)); *line;
         line++) {
        name_set_add(arena, &known, *line + HASH_DIGITS + 1);
        fprintf(stream, "%s\n", *line);
    }
    for (size_t i = 0; i < list.entries.count; i++)
        if (name_set_find(&known, list.entries.names[i]) == NAME_ABSENT)
            fprintf(stream, "%s %s\n", observe(inputs, list.entries.names[i]),
                    list.entries.names[i]);
    fclose(stream);
    /* After an interrupt no tool answers, and the earlier record is the better one. */
    const bool written = interrupted() || file_write(inputs->record, text, error);
    free(text);
    return written;
}

/* It is a sum, since the order of a build's steps is not fixed. */
uint64_t inputs_portable_hash(const struct build_inputs *inputs, const char *const *programs)
{
    struct arena *arena = inputs->arena;
    const char *const macros = "\"$0\" -dM -E -x c /dev/null | sort";
    uint64_t sum = hash_variables(arena, "NVCC*FLAGS");
    const struct name_set words = command_words(inputs, programs, " ");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.names[i];
        if (*word == '-' && !strchr(word, '/'))
            sum += hash_text(0, word);
        else if (*word != '-' && is_nvcc(word))
            sum += hash_output(arena, "\"$0\" --version", word) + hash_output(arena, macros, "gcc");
        else if (*word != '-' && is_compiler(word) && !is_source_file(word))
            sum += hash_output(arena, macros, word);
    }
    const struct name_set compiled = ninja_compiled_files(arena, inputs->folder);
    for (size_t i = 0; i < compiled.count; i++) {
        const char *path = compiled.names[i];
        uint64_t hash = 0;
        struct error missing;
        /* System headers differ even between similar machines. */
        if (lies_outside(inputs, path) && !path_is_within(real_path(arena, path), "/usr") &&
            hash_file(path, &hash, &missing))
            sum += hash;
    }
    return sum;
}
