subdir('support')

results_sources = support_sources
