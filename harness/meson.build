subdir('project')
subdir('shard')
subdir('tune')

harness_sources = project_sources + shard_sources + tune_sources + files(
  'cli/ab.c',
  'cli/calibrate.c',
  'cli/compare.c',
  'cli/compile_time.c',
  'cli/judging.c',
  'cli/list.c',
  'cli/merge.c',
  'cli/option_values.c',
  'cli/options.c',
  'cli/report.c',
  'cli/run.c',
  'cli/tune.c',
  'cli/worker.c',
)
