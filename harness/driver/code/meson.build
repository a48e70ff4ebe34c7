code_sources = files('elf_file.c', 'kind.c')
