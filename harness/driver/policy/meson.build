policy_sources = files('ab.c', 'run.c')
