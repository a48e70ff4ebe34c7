subdir('support')

results_sources = support_sources + files(
  'csv/columns.c',
  'csv/write.c',
  'json/layout.c',
  'json/samples.c',
  'json/write.c',
  'json/writer.c',
  'markdown/remarks.c',
  'markdown/write.c',
  'result.c',
  'text/escape.c',
  'text/name_set.c',
  'text/table.c',
  'text/units.c',
)
