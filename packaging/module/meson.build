# What makes a shared_module() a benchmark. Other projects use the dependencies host_module_dep
# and cuda_module_dep. Ours use the keyword arguments host_module and cuda_module, which add our
# own settings. The CUDA ones exist where have_cuda is true.
#
#   shared_module('host.bench.sum.plain.base', 'sum.c', kwargs: host_module)
#   shared_module('native.bench.sum.plain.base',
#     custom_target(input: 'sum.cu', kwargs: nvcc_object), kwargs: cuda_module)

write_stamp = find_program('write-stamp')
module_map = meson.current_source_dir() / 'module.map'
module_c_args = ['-fwrapv', '-Wno-missing-field-initializers']
module_link_args = ['-Wl,--version-script=' + module_map]
if get_option('b_sanitize') == 'none'
  module_link_args += '-Wl,--no-undefined'
endif

host_flags = ['-O' + get_option('optimization'), '-fwrapv'] + get_option('c_args')
if get_option('b_sanitize') != 'none'
  host_flags += '-fsanitize=' + get_option('b_sanitize')
endif
stamps = {'host': [' '.join(host_flags)]}
if have_cuda
  stamps += {'cuda': [' '.join(nvcc_flags)], 'cccl': [' '.join(nvcc_flags), cccl]}
endif

public_includes = include_directories('../../harness/include')
module_deps = {}
module_kinds = {}
foreach kind, stamp_fields : stamps
  # The build stamp is a separate object, so that a new commit needs a relink but no recompilation.
  stamp_source = custom_target(output: kind + '_stamp.c', build_always_stale: true,
    build_by_default: false,
    command: [write_stamp, '@OUTPUT@', meson.global_source_root(), stamp_fields])
  stamp = static_library(kind + '_stamp', stamp_source, include_directories: public_includes,
    build_by_default: false)
  module_deps += {kind: declare_dependency(include_directories: public_includes,
    link_args: module_link_args, link_whole: stamp,
    dependencies: kind == 'host' ? [libm] : [libm, cuda_dep])}
  module_kinds += {kind: {
    'name_prefix': '',
    'gnu_symbol_visibility': 'hidden',
    'include_directories': internal_includes,
    'c_args': module_c_args,
    'link_depends': files('module.map'),
    'dependencies': module_deps[kind],
  }}
endforeach

host_module_dep = module_deps['host']
host_module = module_kinds['host']
if have_cuda
  cuda_module_dep = module_deps['cuda']
  cuda_module = module_kinds['cuda']
endif
