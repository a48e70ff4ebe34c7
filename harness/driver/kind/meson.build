kind_sources = files(
  'black_box.c',
  'google.c',
  'google_listing.c',
  'kind.c',
  'marks.c',
  'module.c',
  'nvbench.c',
  'nvbench_listing.c',
  'script.c',
  'suite.c',
)
