subdir('history')
subdir('report')

compare_sources = history_sources + report_sources + files(
  'advice.c',
  'budget.c',
  'causes.c',
  'choose_metric.c',
  'compare.c',
  'crossover.c',
  'explain.c',
  'facts.c',
  'filter.c',
  'gate.c',
  'inputs.c',
  'judge.c',
  'labels.c',
  'match.c',
  'name_pair.c',
  'notes.c',
  'render/crossovers.c',
  'render/csv.c',
  'render/json.c',
  'render/junit.c',
  'render/markdown.c',
  'row_key.c',
)
