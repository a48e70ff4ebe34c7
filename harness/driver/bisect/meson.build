bisect_sources = files('line.c', 'report.c', 'repository.c', 'search.c', 'witnesses.c')
