report_sources = files(
  'digest.c',
  'folded.c',
  'groups.c',
  'html/axis_roles.c',
  'html/causes.c',
  'html/cells.c',
  'html/chart.c',
  'html/comparison_page.c',
  'html/crossover_plots.c',
  'html/curves.c',
  'html/heat_maps.c',
  'html/histograms.c',
  'html/lineup_page.c',
  'html/overview.c',
  'html/page.c',
  'html/row_tables.c',
  'html/standings.c',
  'html/strips.c',
  'lineup/ceiling.c',
  'lineup/lineup.c',
  'lineup/text.c',
  'next_steps.c',
  'ranking.c',
  'rerun.c',
  'row_options.c',
  'summary.c',
  'words.c',
)

foreach name, file : {'page_style': 'html/page.css', 'page_script': 'html/page.js'}
  report_sources += custom_target(name, input: file, output: name + '.c', capture: true,
    command: [find_program('embed'), name, '@INPUT@'])
endforeach
