statistics_sources = files('paired.c', 'reduction.c', 'spread.c', 'student.c', 'summary.c')
