# The kernels as a library for C, which the native benchmarks and the tests link.
native_kernel_sources = files(
  'adjacent_difference.cu', 'copy.cu', 'copy_if.cu', 'equal.cu', 'find_if.cu', 'max_element.cu',
  'min_element.cu', 'minmax_element.cu', 'workspace.cu',
)

native_kernel_objects = []
foreach source : native_kernel_sources
  native_kernel_objects += custom_target(input: source, kwargs: nvcc_object)
endforeach

native_kernels = static_library('native_kernels', 'tuned.c', native_kernel_objects,
  include_directories: internal_includes, gnu_symbol_visibility: 'hidden', build_by_default: false)
