project_sources = files('cache.c', 'compile_time.c', 'git.c', 'revision.c', 'targets.c')
