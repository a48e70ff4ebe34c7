driver_sources = []
foreach folder : ['ab', 'bisect', 'cli', 'code', 'kind', 'loop', 'plan', 'policy', 'process', 'project', 'sameness', 'shard', 'tune']
  subdir(folder)
  driver_sources += get_variable(folder + '_sources')
endforeach
