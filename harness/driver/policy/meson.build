policy_sources = files('ab.c')
