sameness_sources = files('device_code.c', 'host_code.c', 'names.c', 'sameness.c')
