process_sources = files(
  'child.c',
  'loader.c',
  'locations.c',
  'tool.c',
  'worker.c',
)
