loop_sources = files(
  'visit_queue.c',
  'gpu_lock.c',
  'journal.c',
  'loop.c',
  'machine.c',
  'process_values.c',
  'progress.c',
  'record.c',
  'tally.c',
  'visits.c',
  'workers.c',
)
