support_sources = files('arena.c', 'error.c', 'output.c', 'selection.c')
