explain_sources = files('causes.c', 'explain.c')
