#include "harness/driver/sameness/essence.h"

#include "harness/driver/code/fingerprint.h"

#include <string.h>

/* Tables for the loader and the unwinder, whose meaning is hashed in other ways or runs in no
 * benchmark, and what only says where a build came from. */
static const char *const passed_over[] = {
    ".note*",     ".dynstr",           ".dynamic",         "*.hash",           ".gnu.version*",
    ".eh_frame*", ".gcc_except_table", ".warpmark_stamp*", ".nvFatBinSegment", "__nv_module_id",
    NULL};

static const char *section_at(const struct elf_file *file, uint64_t address)
{
    for (const struct elf_section *each = file->sections; each < file->sections + file->count;
         each++)
        if (each->header.sh_flags & SHF_ALLOC &&
            address - each->header.sh_addr < each->header.sh_size)
            return each->name;
    return "";
}

static bool lies_aside(const struct elf_file *file, uint64_t address)
{
    return matches_any(section_at(file, address), passed_over);
}

static uint64_t hash_symbol(const struct elf_file *file, const struct elf_section *table, int index)
{
    GElf_Sym symbol = {0};
    gelf_getsym(table->data, index, &symbol);
    const uint64_t facts[] = {symbol.st_info,
                              lies_aside(file, symbol.st_value) ? 0 : symbol.st_value};
    return add_masked_text(fingerprint_bytes(1, facts, sizeof facts),
                           elf_file_text(file, table, symbol.st_name));
}

/* Sums, as the order of both follows from hashes of names. */
static uint64_t sum_symbols(const struct elf_file *file, const struct elf_section *table)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < table->size / sizeof(Elf64_Sym); i++)
        sum += hash_symbol(file, table, (int)i);
    return sum;
}

/* The linker also leaves an addend where it applies, so it is cleared there. */
static uint64_t sum_relocations(const struct elf_file *file, const struct elf_section *table)
{
    uint64_t sum = 0;
    GElf_Rela entry;
    for (int i = 0; table->header.sh_link < file->count && gelf_getrela(table->data, i, &entry);
         i++) {
        if (lies_aside(file, entry.r_offset))
            continue;
        const uint64_t facts[] = {entry.r_offset, GELF_R_TYPE(entry.r_info),
                                  (uint64_t)entry.r_addend};
        sum += fingerprint_bytes(hash_symbol(file, &file->sections[table->header.sh_link],
                                             (int)GELF_R_SYM(entry.r_info)),
                                 facts, sizeof facts);
    }
    return sum;
}

static uint64_t add_section(uint64_t hash, const char *path, const struct elf_file *file,
                            const struct elf_section *section)
{
    uint64_t part = section->header.sh_size;
    if (section->header.sh_type == SHT_DYNSYM)
        part = sum_symbols(file, section);
    else if (section->header.sh_type == SHT_RELA)
        part = sum_relocations(file, section);
    else if (!strcmp(section->name, ".nv_fatbin"))
        part = essence_of_device_code(path, section);
    else if (section->header.sh_flags & SHF_EXECINSTR)
        part = fingerprint_bytes(1, section->bytes, section->size);
    else
        hash = add_masked(hash, section->bytes, section->size);
    return fingerprint_bytes(fingerprint_text(hash, section->name), &part, sizeof part);
}

bool essence_of_file(const char *path, uint64_t *hash)
{
    struct elf_file file;
    struct error ignored;
    if (!elf_file_open(&file, path, &ignored))
        return false;
    *hash = 1;
    for (const struct elf_section *each = file.sections; each < file.sections + file.count; each++)
        if (each->header.sh_flags & SHF_ALLOC && !matches_any(each->name, passed_over))
            *hash = add_section(*hash, path, &file, each);
    elf_file_close(&file);
    return true;
}
