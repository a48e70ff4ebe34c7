subdir('device')
subdir('module')
worker_sources = device_sources + files(
  'output_digest.c',
  'pulse.c',
  'sample.c',
  'sampler.c',
  'serve.c',
  'settle.c',
  'stale.c',
  'stopping.c',
  'trace.c',
)
suite_sources = files('suite/row.c', 'suite/tenant.c')
