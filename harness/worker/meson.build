subdir('device')
subdir('module')

worker_sources = device_sources + module_sources + files(
  'outcome.c',
  'outcome_json.c',
  'pairing.c',
  'queue.c',
  'sampler.c',
  'stopping.c',
  'symbols.c',
  'value.c',
)
