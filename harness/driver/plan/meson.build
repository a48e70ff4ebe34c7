plan_sources = files(
  'axes.c',
  'catalogue.c',
  'coexistence.c',
  'fingerprint.c',
  'locations.c',
  'plan.c',
  'select.c',
  'shard.c',
)
