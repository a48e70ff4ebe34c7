#include "harness/driver/sameness/code_hash.h"

#include "harness/driver/code/hash.h"

#include <string.h>

/* These are tables for the loader and the unwinder, which are hashed in other ways or follow from
 * the code, and sections that only say where a build came from. */
static const char *const ignored_sections[] = {".note.*",
                                               ".dynstr",
                                               ".dynamic",
                                               ".hash",
                                               ".gnu.hash",
                                               ".gnu.version",
                                               ".gnu.version_[dr]",
                                               ".eh_frame",
                                               ".eh_frame_hdr",
                                               ".gcc_except_table",
                                               ".warpmark_stamp",
                                               ".warpmark_stamp.text",
                                               ".nvFatBinSegment",
                                               "__nv_module_id",
                                               ".debug_*",
                                               ".zdebug_*",
                                               ".gdb_index",
                                               ".gnu_debuglink",
                                               ".gnu.build.attributes",
                                               ".comment",
                                               ".symtab",
                                               ".strtab",
                                               ".shstrtab",
                                               NULL};

struct host_code {
    const struct build_origin *origin;
    const char *path;
    struct elf_file file;
};

static const char *section_at(const struct elf_file *file, uint64_t address)
{
    for (const struct elf_section *each = file->sections; each < file->sections + file->count;
         each++)
        if (each->header.sh_flags & SHF_ALLOC &&
            address - each->header.sh_addr < each->header.sh_size)
            return each->name;
    return "";
}

static bool is_in_ignored_section(const struct elf_file *file, uint64_t address)
{
    return matches_any(section_at(file, address), ignored_sections);
}

static uint64_t hash_symbol(const struct host_code *code, const struct elf_section *table,
                            int index)
{
    const struct elf_file *file = &code->file;
    GElf_Sym symbol = {0};
    gelf_getsym(table->data, index, &symbol);
    const uint64_t facts[] = {symbol.st_info,
                              is_in_ignored_section(file, symbol.st_value) ? 0 : symbol.st_value};
    return add_masked_text(hash_bytes(1, facts, sizeof facts), code->origin,
                           elf_file_text(file, table, symbol.st_name));
}

/* Symbols and relocations are summed, since their order follows from hashes of their names. */
static uint64_t sum_symbols(const struct host_code *code, const struct elf_section *table)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < table->size / sizeof(Elf64_Sym); i++)
        sum += hash_symbol(code, table, (int)i);
    return sum;
}

static uint64_t sum_relocations(const struct host_code *code, const struct elf_section *table)
{
    const struct elf_file *file = &code->file;
    uint64_t sum = 0;
    GElf_Rela entry;
    for (int i = 0; table->header.sh_link < file->count && gelf_getrela(table->data, i, &entry);
         i++) {
        if (is_in_ignored_section(file, entry.r_offset))
            continue;
        const uint64_t facts[] = {entry.r_offset, GELF_R_TYPE(entry.r_info),
                                  (uint64_t)entry.r_addend};
        sum += hash_bytes(hash_symbol(code, &file->sections[table->header.sh_link],
                                      (int)GELF_R_SYM(entry.r_info)),
                          facts, sizeof facts);
    }
    return sum;
}

/* What the loader is told: where to look for libraries, and how to bind them. The other entries
 * give the places of tables. */
static uint64_t hash_loading(const struct host_code *code, const struct elf_section *table)
{
    uint64_t hash = 0;
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(table->data, i, &entry); i++) {
        const int64_t tag = entry.d_tag;
        if (tag == DT_RPATH || tag == DT_RUNPATH || tag == DT_NEEDED || tag == DT_AUXILIARY ||
            tag == DT_FILTER)
            hash = add_masked_text(hash + (uint64_t)tag, code->origin,
                                   elf_file_text(&code->file, table, entry.d_un.d_val));
        else if (tag == DT_FLAGS || tag == DT_FLAGS_1 || tag == DT_INIT || tag == DT_FINI)
            hash = hash_bytes(hash, &entry, sizeof entry);
    }
    return hash;
}

/* The versions of other libraries' symbols, each of which may be other code. */
static uint64_t sum_versions(const struct elf_section *table)
{
    uint64_t sum = 0;
    GElf_Verneed library;
    GElf_Vernaux version;
    for (int at = 0; gelf_getverneed(table->data, at, &library); at += (int)library.vn_next) {
        for (int i = 0, place = at + (int)library.vn_aux;
             i < library.vn_cnt && gelf_getvernaux(table->data, place, &version);
             i++, place += (int)version.vna_next)
            sum += version.vna_hash;
        if (!library.vn_next)
            break;
    }
    return sum;
}

static uint64_t add_section(uint64_t hash, const struct host_code *code,
                            const struct elf_section *section)
{
    const GElf_Shdr *header = &section->header;
    uint64_t part = header->sh_size;
    if (header->sh_type == SHT_DYNAMIC)
        part = hash_loading(code, section);
    else if (header->sh_type == SHT_GNU_verneed)
        part = sum_versions(section);
    else if (matches_any(section->name, ignored_sections))
        return hash;
    else if (header->sh_type == SHT_DYNSYM)
        part = sum_symbols(code, section);
    else if (header->sh_type == SHT_RELA)
        part = sum_relocations(code, section);
    else if (!strcmp(section->name, ".nv_fatbin"))
        part = hash_device_code(code->origin, code->path, section);
    else if (header->sh_flags & SHF_EXECINSTR)
        part = hash_bytes(0, section->bytes, section->size);
    else
        hash = add_masked(hash, code->origin, section->bytes, section->size);
    return hash_bytes(hash_text(hash, section->name), &part, sizeof part);
}

bool hash_host_code(const struct build_origin *origin, const char *path, uint64_t *hash)
{
    struct host_code code = {.origin = origin, .path = path};
    struct error ignored;
    if (!elf_file_open(&code.file, path, &ignored))
        return false;
    const bool is_linked =
        code.file.header.e_machine != EM_CUDA && code.file.header.e_type != ET_REL;
    *hash = 0;
    for (size_t i = 0; is_linked && i < code.file.count; i++)
        *hash = add_section(*hash, &code, &code.file.sections[i]);
    elf_file_close(&code.file);
    return is_linked;
}
