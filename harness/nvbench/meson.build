# The front end for sources written for NVBench. CMake projects compile it from the folder
# share/warpmark/nvbench, for which this folder of the build can stand in. Others link it built:
# the dependencies warpmark-nvbench and warpmark-nvbench-main, from pkg-config or a subproject.

front_sources = ['src/benchmark.cpp', 'src/memory.cpp', 'src/settings.cpp', 'src/state.cpp',
  'src/suite.cpp', 'src/summaries.cpp', 'src/values.cpp']
front_folder = get_option('datadir') / 'warpmark/nvbench'
install_front = not meson.is_subproject()

# No installed file names the prefix, so that it can be moved.
prefix_from = {}
foreach name, folder : {'front': front_folder, 'pc': get_option('libdir') / 'pkgconfig'}
  way = []
  foreach part : folder.split('/')
    way += '..'
  endforeach
  prefix_from += {name: '/'.join(way)}
endforeach
program_from_front = prefix_from['front'] / get_option('bindir') / 'warpmark'

cmake_values = {'VERSION': meson.project_version(), 'SOURCES': ' '.join(front_sources)}
configure_file(input: 'cmake/CMakeLists.txt.in', output: 'CMakeLists.txt',
  configuration: cmake_values + {'FRONT': meson.current_source_dir(),
    'HARNESS_HEADERS': meson.project_source_root() / 'harness/include',
    'PROGRAM': warpmark.full_path()})
foreach name : ['nvbench-config.cmake', 'nvbench-config-version.cmake', 'use.cmake']
  configure_file(input: 'cmake' / name, output: name, configuration: cmake_values,
    install: install_front, install_dir: front_folder)
endforeach

if install_front
  install_data(configure_file(input: 'cmake/CMakeLists.txt.in', output: 'installed.cmake',
      configuration: cmake_values + {'FRONT': '.', 'HARNESS_HEADERS': 'include',
        'PROGRAM': program_from_front}),
    rename: 'CMakeLists.txt', install_dir: front_folder)
  install_subdir('include', install_dir: front_folder)
  install_subdir('src', install_dir: front_folder)
  # Copies, as the prefix's own include folder may hold a real NVBench or another CCCL.
  install_data('../include/warpmark.h', '../include/warpmark_suite.h',
    install_dir: front_folder / 'include')
endif

have_front = add_languages('cpp', native: false, required: false)
if not have_front
  subdir_done()
endif

front_includes = include_directories('include', '../include', is_system: true)
front_library = {
  'include_directories': include_directories('include', '../include'),
  'override_options': ['cpp_std=c++17'],
  'pic': true,
  'build_by_default': install_front,
  'install': install_front,
}
front_program = install_front ? '../../..' / program_from_front : warpmark.full_path()
nvbench_library = static_library('warpmark-nvbench', front_sources, kwargs: front_library,
  cpp_args: '-DWARPMARK_PROGRAM="@0@"'.format(front_program))
nvbench_dep = declare_dependency(include_directories: front_includes,
  dependencies: dependency('dl'), link_with: nvbench_library)
nvbench_main_library = static_library('warpmark-nvbench-main', 'src/main.cpp', kwargs: front_library)
nvbench_main_dep = declare_dependency(dependencies: nvbench_dep, link_with: nvbench_main_library)
meson.override_dependency('warpmark-nvbench', nvbench_dep)
meson.override_dependency('warpmark-nvbench-main', nvbench_main_dep)

foreach name, values : {
  'warpmark-nvbench': {'WHAT': 'without main', 'LIBS': '-lwarpmark-nvbench'},
  'warpmark-nvbench-main': {'WHAT': 'with main', 'LIBS': '-lwarpmark-nvbench-main -lwarpmark-nvbench'},
}
  configure_file(input: 'warpmark-nvbench.pc.in', output: name + '.pc', install: install_front,
    install_dir: get_option('libdir') / 'pkgconfig',
    configuration: values + {'NAME': name, 'VERSION': meson.project_version(),
      'PREFIX_FROM_PC': prefix_from['pc'], 'FOLDER': front_folder, 'LIBDIR': get_option('libdir')})
endforeach
