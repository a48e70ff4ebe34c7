# What `meson install` adds to the program and its backend. No installed file names the prefix.

data_folder = get_option('datadir')
prefix_from_data = ''
foreach part : data_folder.split('/')
  prefix_from_data += '/..'
endforeach
layout = {
  'VERSION': meson.project_version(),
  'PREFIX_FROM_DATA': prefix_from_data,
  'BINDIR': get_option('bindir'),
  'DATADIR': data_folder,
  'INCLUDEDIR': get_option('includedir'),
}

install_subdir('../harness/include', strip_directory: true, install_dir: get_option('includedir'))
install_data('../README.md', install_dir: data_folder / 'doc/warpmark')
foreach folder : ['../docs', '../examples']
  install_subdir(folder, install_dir: data_folder / 'doc/warpmark')
endforeach
install_data('module/module.map', 'module/write-stamp', install_dir: data_folder / 'warpmark')
install_data('../scripts/warpmark-slurm', install_dir: get_option('bindir'))
install_data('completion.bash', rename: 'warpmark',
  install_dir: data_folder / 'bash-completion/completions')

foreach template, folder : {
  'warpmark.pc.in': 'pkgconfig',
  'cmake/warpmark-config.cmake.in': 'cmake/warpmark',
  'cmake/warpmark-config-version.cmake.in': 'cmake/warpmark',
}
  configure_file(input: template, output: '@BASENAME@', configuration: layout,
    install_dir: data_folder / folder)
endforeach

custom_target(output: 'warpmark.1', command: [find_program('write-man-page'), warpmark],
  capture: true, install: true, install_dir: get_option('mandir') / 'man1')

# Marking the modules for installation would have plain `ninja` build them all.
if warpmark_benchmarks.length() > 0
  module_paths = []
  foreach module : warpmark_benchmarks
    module_paths += module.full_path()
  endforeach
  meson.add_install_script('install-benchmarks', module_folder, module_paths)
endif
