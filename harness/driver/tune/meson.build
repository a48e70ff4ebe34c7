tune_sources = files(
  'cells.c', 'confirm.c', 'explore.c', 'find.c', 'print.c', 'acceptance.c', 'search.c', 'table.c',
  'table_file.c',
)
