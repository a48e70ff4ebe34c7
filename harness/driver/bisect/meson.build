bisect_sources = files('line.c', 'report.c', 'repository.c', 'search.c', 'tracked_rows.c')
