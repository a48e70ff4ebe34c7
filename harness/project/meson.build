project_sources = files('process.c', 'revision.c', 'targets.c')
