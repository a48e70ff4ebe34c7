project('warpmark', 'c', version: '0.3.0', license: 'Apache-2.0', meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'])

cc = meson.get_compiler('c')
fs = import('fs')

assert(not fs.is_absolute(get_option('bindir')), 'bindir must lie within the prefix')
assert(not fs.is_absolute(get_option('libdir')), 'libdir must lie within the prefix')

# The installed program finds its modules by a relative path, so that a prefix can be moved.
module_folder = get_option('libdir') / 'warpmark'
module_folder_from_program = ''
foreach part : get_option('bindir').split('/')
  module_folder_from_program += '../'
endforeach
module_folder_from_program = module_folder_from_program / module_folder

# pip puts a wheel's data at the root of the environment, beside the `bin` that gets the program.
if get_option('wheel')
  module_folder = get_option('datadir') / 'lib/warpmark'
  module_folder_from_program = '../lib/warpmark'
endif

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DWARPMARK_VERSION="@0@"'.format(meson.project_version()),
  '-DWARPMARK_MODULE_DIR="@0@"'.format(module_folder_from_program),
  language: 'c',
)

internal_includes = include_directories('.', 'harness/include')
libm = cc.find_library('m')
core_libraries = [
  dependency('libcjson'),
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('libelf'),
  dependency('sqlite3'),
  dependency('iconv'),
  dependency('libxxhash'),
  dependency('zlib'),
  libm,
  dependency('dl'),
]

# harness/ adds the libraries that are loaded at run time, such as the CUDA backend.
backend_modules = []

subdir('packaging/cuda')
subdir('packaging/module')
subdir('results')
subdir('compare')
subdir('harness')

core = static_library('core', results_sources, compare_sources, harness_sources,
  include_directories: internal_includes, dependencies: core_libraries)
core_dep = declare_dependency(link_with: core, include_directories: internal_includes,
  dependencies: core_libraries)
warpmark = executable('warpmark', 'harness/driver/cli/main.c', dependencies: core_dep,
  install: not meson.is_subproject())
program = [warpmark] + backend_modules
alias_target('program', program)
if get_option('wheel')
  subdir_done()
endif
subdir('harness/nvbench')

# A project that depends on this one brings its own benchmarks.
if not meson.is_subproject()
  subdir('algorithms')
  subdir('packaging/targets')
  subdir('packaging')
  if get_option('tests')
    subdir('tests')
  endif
endif
