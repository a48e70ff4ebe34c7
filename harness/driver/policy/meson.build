policy_sources = files('ab.c', 'evidence.c', 'run.c')
