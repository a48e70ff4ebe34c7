bisect_sources = files('line.c', 'repository.c', 'search.c', 'witnesses.c')
