subdir('paired')
subdir('report')

compare_sources = paired_sources + report_sources
