#include "harness/driver/sameness/essence.h"

#include "harness/driver/code/fingerprint.h"
#include "harness/driver/process/tool.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* Line numbers, the compiler's command line, and the tables of names, which are hashed by symbol.
 */
static const char *const passed_over[] = {"*debug*", ".note*", "*.strtab", "*.shstrtab", NULL};

static uint64_t sum_symbols(const struct elf_file *file, const struct elf_section *table)
{
    uint64_t sum = 0;
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table->data, i, &symbol); i++) {
        const char *name = elf_file_text(file, table, symbol.st_name);
        const uint64_t facts[] = {symbol.st_value, symbol.st_size, symbol.st_info, symbol.st_other};
        if (!matches_any(name, passed_over))
            sum += add_masked_text(fingerprint_bytes(1, facts, sizeof facts), name);
    }
    return sum;
}

static bool add_machine_code(const char *path, uint64_t *sum)
{
    struct elf_file file;
    struct error ignored;
    if (!elf_file_open(&file, path, &ignored))
        return false;
    uint64_t hash = fingerprint_bytes(1, &file.header.e_flags, sizeof file.header.e_flags);
    for (const struct elf_section *each = file.sections; each < file.sections + file.count;
         each++) {
        if (matches_any(each->name, passed_over))
            continue;
        const bool is_symbols = each->header.sh_type == SHT_SYMTAB;
        const uint64_t part = is_symbols ? sum_symbols(&file, each) : each->header.sh_size;
        hash = fingerprint_bytes(add_masked_text(hash, each->name), &part, sizeof part);
        if (!is_symbols)
            hash = add_masked(hash, each->bytes, each->size);
    }
    elf_file_close(&file);
    *sum += hash;
    return true;
}

static uint64_t hash_ptx(char *text)
{
    static const char *const asides[] = {".loc[ \t]*", ".file[ \t]*", "//*", "", NULL};
    uint64_t hash = 1;
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        line += strspn(line, " \t");
        if (!strncmp(line, ".section", strlen(".section")))
            break; /* only debug information follows */
        if (!matches_any(line, asides))
            hash = add_masked(hash, line, strlen(line) + 1);
    }
    return hash;
}

static bool add_unpacked(struct arena *arena, const char *folder, uint64_t *sum)
{
    glob_t found;
    struct error ignored;
    bool read = glob(arena_format(arena, "%s/*", folder), 0, NULL, &found) == 0;
    for (size_t i = 0; read && i < found.gl_pathc; i++) {
        if (add_machine_code(found.gl_pathv[i], sum))
            continue;
        char *text = tool_output(arena, WORDS("cat", found.gl_pathv[i]), &ignored);
        read = text;
        *sum += text ? hash_ptx(text) : 0;
    }
    globfree(&found);
    return read;
}

/* Only cuobjdump can unpack compressed code. Without it, the packed bytes must be equal. */
uint64_t essence_of_device_code(const char *path, const struct elf_section *fat_binary)
{
    struct arena arena = {0};
    struct error ignored;
    uint64_t sum = 0;
    const char *folder =
        tool_output(&arena, WORDS("mktemp", "-d", "-t", "warpmark.XXXXXX"), &ignored);
    if (!folder ||
        !tool_output(
            &arena,
            WORDS("env", "-C", folder, "cuobjdump", "-all", "-xelf", "all", "-xptx", "all", path),
            &ignored) ||
        !add_unpacked(&arena, folder, &sum))
        sum = add_masked(1, fat_binary->bytes, fat_binary->size);
    if (folder)
        remove_tree(folder);
    arena_free(&arena);
    return sum;
}
