plan_sources = files(
  'axes.c',
  'catalogue.c',
  'plan.c',
  'program.c',
  'select.c',
  'shard.c',
)
