subdir('worker')
subdir('driver')

harness_sources = worker_sources + driver_sources
