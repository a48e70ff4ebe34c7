process_sources = files(
  'child.c',
  'loader.c',
  'locations.c',
  'stock.c',
  'stock_listing.c',
  'tool.c',
  'worker.c',
)
