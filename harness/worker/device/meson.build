device_sources = files('host.c')

if have_cuda
  cupti_args = cupti_include_args
  kernel_code_sources = files('cubin.c', 'cupti_records.c', 'kernel_table.c')
  cupti_sources = have_cupti ? files('cuda_code.c', 'cupti_library.c') + kernel_code_sources : []
  if have_cupti
    cupti_args += ['-DCUPTI_FOLDERS="@0@"'.format('","'.join(cuda_library_folders)),
      '-DCUPTI_MAJOR=' + run_command(nvcc, '--version', check: true).stdout().split('release ')[1].split('.')[0]]
  endif
  backend_modules += shared_module('warpmark-cuda', 'cuda.c', 'cuda_survey.c', 'cuda_trace.c', cupti_sources,
    custom_target(input: 'cuda_kernels.cu', kwargs: nvcc_object),
    custom_target(input: 'occupancy.cu', kwargs: nvcc_object),
    c_args: cupti_args, name_prefix: '', gnu_symbol_visibility: 'hidden',
    include_directories: internal_includes, dependencies: [cuda_dep, dependency('dl'), dependency('libelf'),
      dependency('libxxhash')],
    install: not meson.is_subproject(), install_dir: module_folder)
endif
