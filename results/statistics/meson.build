statistics_sources = files('apart.c', 'paired.c', 'reduction.c', 'spread.c', 'student.c', 'summary.c')
