sameness_sources = files('device_code.c', 'host_code.c', 'names.c', 'reach.c', 'sameness.c')
