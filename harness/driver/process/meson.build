process_sources = files(
  'answer.c',
  'child.c',
  'libraries.c',
  'locations.c',
  'tool.c',
  'worker.c',
)
