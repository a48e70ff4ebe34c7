#include "harness/worker/device/cubin.h"

#include <gelf.h>
#include <xxhash.h>

/* Since Volta. */
enum { INSTRUCTION_BYTES = 16 };
/* In a symbol's st_other: the function is a kernel. */
enum { ENTRY_FLAG = 0x10 };

struct symbols {
    Elf *elf;
    Elf_Data *table;
    size_t count, names;
};

static struct symbols symbols_of(Elf *elf)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB && header.sh_entsize)
            return (struct symbols){elf, elf_getdata(section, NULL),
                                    header.sh_size / header.sh_entsize, header.sh_link};
    return (struct symbols){0};
}

/* The code of a function that has a section to itself, or NULL. Any other function lies within its
 * caller's section. */
static const Elf_Data *code_of(struct symbols symbols, size_t index, GElf_Sym *symbol)
{
    if (!gelf_getsym(symbols.table, (int)index, symbol) ||
        GELF_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_value || !symbol->st_shndx)
        return NULL;
    const Elf_Data *code = elf_rawdata(elf_getscn(symbols.elf, symbol->st_shndx), NULL);
    return code && code->d_buf ? code : NULL;
}

void cubin_read(const void *bytes, size_t size, cubin_visitor *visit, void *context)
{
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)bytes, size);
    const struct symbols symbols = symbols_of(elf);
    GElf_Sym symbol;
    /* With separate compilation, any kernel may call any of these. */
    uint64_t callees = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        const Elf_Data *code = code_of(symbols, i, &symbol);
        if (code && !(symbol.st_other & ENTRY_FLAG))
            callees += XXH3_64bits(code->d_buf, code->d_size);
    }
    for (size_t i = 0; i < symbols.count; i++) {
        const Elf_Data *code = code_of(symbols, i, &symbol);
        const char *name = code ? elf_strptr(elf, symbols.names, symbol.st_name) : NULL;
        if (name && symbol.st_other & ENTRY_FLAG)
            visit(context, name,
                  (struct kernel_code){XXH3_64bits_withSeed(code->d_buf, code->d_size, callees),
                                       (unsigned)(code->d_size / INSTRUCTION_BYTES)});
    }
    elf_end(elf);
}
