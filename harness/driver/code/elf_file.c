#include "harness/driver/code/elf_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool list_sections(struct elf_file *file)
{
    size_t names = 0;
    if (!gelf_getehdr(file->elf, &file->header) || elf_getshdrnum(file->elf, &file->count) != 0 ||
        !file->count || elf_getshdrstrndx(file->elf, &names) != 0)
        return false;
    file->sections = ARENA_NEW(&file->arena, struct elf_section, file->count);
    file->sections[0].name = "";
    for (size_t i = 1; i < file->count; i++) {
        struct elf_section *section = &file->sections[i];
        Elf_Scn *handle = elf_getscn(file->elf, i);
        if (!gelf_getshdr(handle, &section->header))
            return false;
        const char *name = elf_strptr(file->elf, names, section->header.sh_name);
        section->data = elf_getdata(handle, NULL);
        if (!name || !section->data)
            return false;
        section->name = arena_text(&file->arena, name);
        section->bytes = section->data->d_buf;
        section->size = section->bytes ? section->data->d_size : 0;
    }
    return true;
}

static bool finish_opening(struct elf_file *file, Elf *elf)
{
    *file = (struct elf_file){.elf = elf};
    if (list_sections(file))
        return true;
    elf_file_close(file);
    return false;
}

bool elf_file_open(struct elf_file *file, const char *path, struct error *error)
{
    /* O_NONBLOCK, or a named pipe in a build folder would stop the search. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    elf_version(EV_CURRENT);
    bool opened = finish_opening(file, elf_begin(descriptor, ELF_C_READ_MMAP_PRIVATE, NULL));
    close(descriptor);
    return opened || FAIL(error, "%s: not a whole ELF file with sections", path);
}

void elf_file_close(struct elf_file *file)
{
    elf_end(file->elf);
    arena_free(&file->arena);
}

const struct elf_section *elf_file_find(const struct elf_file *file, const char *name)
{
    for (size_t i = 0; i < file->count; i++)
        if (!strcmp(file->sections[i].name, name))
            return &file->sections[i];
    return NULL;
}

const char *elf_file_text(const struct elf_file *file, const struct elf_section *section,
                          size_t offset)
{
    const char *text = elf_strptr(file->elf, section->header.sh_link, offset);
    return text ? text : "";
}
