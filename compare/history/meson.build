history_sources = files(
  'add.c',
  'choice.c',
  'date.c',
  'findings.c',
  'follow.c',
  'graph.c',
  'identity.c',
  'import.c',
  'import_action.c',
  'import_series.c',
  'levels.c',
  'order.c',
  'page.c',
  'print.c',
  'recent.c',
  'reference.c',
  'series.c',
  'steps.c',
  'store.c',
  'timeline.c',
)

foreach name, file : {'history_style': 'page.css', 'history_script': 'page.js'}
  history_sources += custom_target(name, input: file, output: name + '.c', capture: true,
    command: [find_program('../report/embed'), name, '@INPUT@'])
endforeach
