subdir('device')
subdir('module')
worker_sources = device_sources + files(
  'kernel_name.c',
  'output_digest.c',
  'pulse.c',
  'sample.c',
  'sampler.c',
  'serve.c',
  'settle.c',
  'stale.c',
  'stopping.c',
  'timer.c',
  'trace.c',
  'turns.c',
)
suite_sources = files('suite/row.c', 'suite/tenant.c')
