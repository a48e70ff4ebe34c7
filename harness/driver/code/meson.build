code_sources = files('elf_file.c', 'fingerprint.c')
