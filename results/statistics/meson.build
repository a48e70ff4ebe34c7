statistics_sources = files('apart.c', 'decision.c', 'paired.c', 'reduction.c', 'spread.c', 'student.c', 'summary.c')
