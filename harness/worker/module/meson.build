module_sources = files(
  'check.c',
  'expected.c',
  'module.c',
  'pool.c',
  'region.c',
  'services.c',
  'side.c',
  'loader.c',
  'timing.c',
  'workspace.c',
)
