subdir('device')
subdir('module')
worker_sources = device_sources + files(
  'kernel_name.c',
  'output_digest.c',
  'heartbeat.c',
  'sample.c',
  'sampler.c',
  'serve.c',
  'quiet_bus.c',
  'stale.c',
  'stopping.c',
  'timer.c',
  'trace.c',
  'turns.c',
)
suite_sources = files('suite/row.c', 'suite/loader.c')
