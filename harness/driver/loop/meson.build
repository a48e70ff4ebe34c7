loop_sources = files(
  'campaign.c',
  'channel.c',
  'gpu_lock.c',
  'journal.c',
  'record.c',
  'serve.c',
  'stalls.c',
  'sweep.c',
  'worker.c',
)
