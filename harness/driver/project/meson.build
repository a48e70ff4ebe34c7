# The way from the installed worker library to the data folder, so that a prefix can be moved.
data_from_modules = ''
foreach part : module_folder.split('/')
  data_from_modules += '../'
endforeach
configure_file(output: 'layout.h',
  configuration: {'DATA_FROM_MODULES': '"@0@"'.format(data_from_modules / get_option('datadir'))})

project_sources = files('build_folder.c', 'cache.c', 'checkout.c', 'compile_time.c', 'configure.c',
  'files.c', 'git.c', 'inputs.c', 'ninja.c', 'python.c', 'revision.c', 'targets.c')
