project_sources = files('compile_time.c', 'process.c', 'revision.c', 'targets.c')
