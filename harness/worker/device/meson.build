device_sources = files('host.c')

if have_cuda
  backend_modules += shared_module('warpmark-cuda', 'cuda.c', 'cuda_survey.c',
    custom_target(input: 'cuda_kernels.cu', kwargs: nvcc_object),
    name_prefix: '', gnu_symbol_visibility: 'hidden', include_directories: internal_includes,
    dependencies: [cuda_dep, dependency('dl')], install: not meson.is_subproject(), install_dir: module_folder)
endif
