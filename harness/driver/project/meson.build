project_sources = files('compile_time.c', 'loader.c', 'process.c', 'revision.c', 'targets.c')
