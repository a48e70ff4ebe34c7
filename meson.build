project('warpmark', 'c', version: '0.1.0', license: 'Apache-2.0', meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-DWARPMARK_VERSION="@0@"'.format(meson.project_version()),
  language: 'c')

internal_includes = include_directories('.', 'harness/include')
core_libraries = [
  dependency('libcjson'),
  cc.find_library('csv', has_headers: 'csv.h'),
  cc.find_library('m'),
  dependency('dl'),
]

subdir('results')
subdir('compare')
subdir('harness')

core = static_library('core', results_sources, compare_sources, harness_sources,
  include_directories: internal_includes, dependencies: core_libraries)
core_dep = declare_dependency(link_with: core, include_directories: internal_includes,
  dependencies: core_libraries)
warpmark = executable('warpmark', 'harness/cli/main.c', dependencies: core_dep)

subdir('tests')
