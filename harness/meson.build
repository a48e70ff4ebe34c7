subdir('protocol')
subdir('worker')
subdir('driver')
subdir('python')

harness_sources = protocol_sources + worker_sources + module_sources + driver_sources

# It is loaded into other people's programs, so it needs only the C library.
backend_modules += shared_module('warpmark-worker', suite_sources, worker_sources, protocol_sources,
  statistics_sources, support_sources, name_prefix: '', gnu_symbol_visibility: 'hidden',
  include_directories: internal_includes, dependencies: [libm, dependency('dl')],
  install: not meson.is_subproject(), install_dir: module_folder)
