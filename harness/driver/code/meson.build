code_sources = files('elf_file.c', 'hash.c')
