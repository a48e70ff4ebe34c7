#include "harness/driver/sameness/code_hash.h"

#include "harness/driver/code/hash.h"

#include <stdlib.h>
#include <string.h>

/* Line numbers, the compiler's command line, and the tables of names, which are hashed by symbol.
 * A kernel's sections end in its name, so no pattern may begin with a wildcard. */
static const char *const ignored_sections[] = {".debug_*",
                                               ".rel.debug_*",
                                               ".rela.debug_*",
                                               ".nv_debug*",
                                               ".rel.nv_debug*",
                                               ".rela.nv_debug*",
                                               ".nv.merc.debug_*",
                                               ".nv.merc.rela.debug_*",
                                               ".nv.merc.nv_debug*",
                                               ".nv.merc.rela.nv_debug*",
                                               ".note.*",
                                               ".strtab",
                                               ".shstrtab",
                                               NULL};

static uint64_t sum_symbols(const struct build_origin *origin, const struct elf_file *file,
                            const struct elf_section *table)
{
    uint64_t sum = 0;
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table->data, i, &symbol); i++) {
        const char *name = elf_file_text(file, table, symbol.st_name);
        const uint64_t facts[] = {symbol.st_value, symbol.st_size, symbol.st_info, symbol.st_other};
        if (!matches_any(name, ignored_sections))
            sum += add_masked_text(hash_bytes(1, facts, sizeof facts), origin, name);
    }
    return sum;
}

static bool add_machine_code(const struct build_origin *origin, const char *path, uint64_t *sum)
{
    struct elf_file file;
    struct error ignored;
    if (!elf_file_open(&file, path, &ignored))
        return false;
    uint64_t hash = hash_bytes(1, &file.header.e_flags, sizeof file.header.e_flags);
    for (const struct elf_section *each = file.sections; each < file.sections + file.count;
         each++) {
        if (matches_any(each->name, ignored_sections))
            continue;
        const bool is_symbols = each->header.sh_type == SHT_SYMTAB;
        const uint64_t part = is_symbols ? sum_symbols(origin, &file, each) : each->header.sh_size;
        hash = hash_bytes(add_masked_text(hash, origin, each->name), &part, sizeof part);
        if (!is_symbols)
            hash = add_masked(hash, origin, each->bytes, each->size);
    }
    elf_file_close(&file);
    *sum += hash;
    return true;
}

/* cuobjdump prints a few lines on each entry of the fat binary, such as the options for compiling
 * its PTX, and then the PTX. Gives false if an entry is neither that nor machine code. */
static bool add_ptx(const struct build_origin *origin, char *text, uint64_t *sum)
{
    static const char *const ignored_lines[] = {
        ".loc[ \t]*", ".file[ \t]*", "//*", "identifier = *", "compressed", "", NULL};
    uint64_t hash = 0;
    bool is_debug = false;
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        line += strspn(line, " \t");
        if (!strncmp(line, "Fatbin ", strlen("Fatbin ")) &&
            !matches_any(line, WORDS("Fatbin elf *", "Fatbin ptx *")))
            return false;
        is_debug |= *line == '.' && matches_any(line, WORDS(".section[ \t]*.debug_*"));
        if (!is_debug && !matches_any(line, ignored_lines))
            hash = add_masked(hash, origin, line, strlen(line) + 1);
        is_debug &= !strchr(line, '}');
    }
    *sum += hash;
    return true;
}

static bool add_unpacked(struct arena *arena, const struct build_origin *origin, const char *path,
                         const char *folder, uint64_t *sum)
{
    struct error ignored;
    char *text = tool_output(arena, WORDS("cuobjdump", "-all", "-ptx", path), &ignored);
    struct name_set cubins = {0};
    bool whole =
        text && add_ptx(origin, text, sum) &&
        tool_output(arena, WORDS("env", "-C", folder, "cuobjdump", "-all", "-xelf", "all", path),
                    &ignored) &&
        list_files(arena, folder, &cubins);
    for (size_t i = 0; whole && i < cubins.count; i++)
        whole = add_machine_code(origin, path_in(arena, folder, cubins.names[i]), sum);
    return whole;
}

/* Only cuobjdump can unpack compressed code. Without it, the packed bytes must be equal. */
uint64_t hash_device_code(const struct build_origin *origin, const char *path,
                          const struct elf_section *fat_binary)
{
    struct arena arena = {0};
    uint64_t sum = 0;
    const char *parent = getenv("TMPDIR");
    const char *folder =
        mkdtemp(arena_format(&arena, "%s/warpmark.XXXXXX", parent && *parent ? parent : "/tmp"));
    if (!folder || !add_unpacked(&arena, origin, path, folder, &sum))
        sum = add_masked(0, origin, fat_binary->bytes, fat_binary->size);
    if (folder)
        remove_tree(folder);
    arena_free(&arena);
    return sum;
}
