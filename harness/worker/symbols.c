#include "harness/worker/symbols.h"

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

static bool read_at(int file, void *item, size_t size, Elf64_Off offset)
{
    return pread(file, item, size, (off_t)offset) == (ssize_t)size;
}

static bool holds_unique_symbol(int file, const Elf64_Shdr *table)
{
    Elf64_Sym symbol;
    for (Elf64_Off at = 0;
         at < table->sh_size && read_at(file, &symbol, sizeof symbol, table->sh_offset + at);
         at += sizeof symbol)
        if (ELF64_ST_BIND(symbol.st_info) == STB_GNU_UNIQUE)
            return true;
    return false;
}

bool exports_unique_symbols(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    Elf64_Ehdr header;
    Elf64_Shdr section;
    bool found = false;
    size_t sections = read_at(file, &header, sizeof header, 0) ? header.e_shnum : 0;
    for (size_t i = 0; i < sections && !found; i++)
        found = read_at(file, &section, sizeof section, header.e_shoff + i * sizeof section) &&
                section.sh_type == SHT_DYNSYM && holds_unique_symbol(file, &section);
    close(file);
    return found;
}
