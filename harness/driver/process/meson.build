process_sources = files(
  'child.c',
  'libraries.c',
  'locations.c',
  'tool.c',
  'worker.c',
)
