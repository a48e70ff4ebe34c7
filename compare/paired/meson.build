paired_sources = files('paired.c')
