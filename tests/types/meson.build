typed_modules = []
if add_languages('cpp', required: false, native: false)
  typed_modules += shared_module('typed.with.many.parts.in.its.name', fs.copyfile('typed.cu', 'typed.cpp'),
    name_prefix: '', include_directories: internal_includes, override_options: ['cpp_std=c++20', 'warning_level=1'])
endif
if have_cuda
  foreach name, source : {'typed_gpu': 'typed.cu', 'softmax': '../../examples/softmax/softmax.cu'}
    typed_modules += shared_module(name, custom_target(input: source, kwargs: nvcc_object), kwargs: cuda_module)
  endforeach
  test('conversions', executable('conversions', custom_target(input: 'conversions.cu', kwargs: nvcc_object),
    dependencies: cuda_module['dependencies'], link_language: 'cpp'), protocol: 'tap')
endif

test('types', bash, args: files('types.sh'), env: test_env, protocol: 'tap',
  depends: [warpmark, backend_modules, typed_modules], timeout: 120)
test('shapes', executable('test_shapes', 'test_shapes.c', dependencies: [core_dep, cmocka]))
