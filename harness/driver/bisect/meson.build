bisect_sources = files('line.c', 'search.c', 'witnesses.c')
