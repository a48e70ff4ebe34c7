tune_sources = files(
  'cells.c', 'confirm.c', 'print.c', 'ruling.c', 'search.c', 'stopwatch.c', 'table.c',
  'table_file.c',
)
