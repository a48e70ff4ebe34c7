harness_modules = [
  shared_module('faulty_host', 'modules/faulty_host.c', 'modules/problem.c', kwargs: host_module),
  shared_module('features', 'modules/features.c', kwargs: host_module),
  shared_module('miscounted', 'modules/miscounted.c', kwargs: host_module),
  shared_module('unchecked', 'modules/features.c',
    kwargs: host_module + {'c_args': host_module['c_args'] + ['-DUNCHECKED']}),
]
if have_cuda
  harness_modules += shared_module('faulty_gpu', 'modules/problem.c',
    custom_target(input: 'modules/faulty_gpu.cu', kwargs: nvcc_object), kwargs: cuda_module)
  foreach name : ['causes', 'causes_changed']
    harness_modules += shared_module(name, custom_target(input: 'modules' / name + '.cu', kwargs: nvcc_object),
      kwargs: cuda_module)
  endforeach
  harness_modules += executable('occupant', 'occupant.c', dependencies: cuda_dep)
endif

harness_needs = [warpmark, backend_modules, host_benchmarks, harness_modules]
test('harness gpu', bash, args: files('gpu.sh'), env: test_env, protocol: 'tap', suite: 'gpu',
  depends: harness_needs, is_parallel: false, priority: -1, timeout: 120)

test('harness tracing gpu', bash, args: files('tracing_gpu.sh'), env: test_env, protocol: 'tap',
  depends: [harness_needs, have_front ? [nvbench_library, nvbench_main_library] : []],
  suite: 'gpu', is_parallel: false, priority: -1, timeout: 120)

foreach name : ['ab', 'isolation', 'run', 'survival']
  test('harness ' + name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap',
    depends: harness_needs, timeout: 120)
endforeach

foreach name : ['parts', 'sampler', 'stopping', 'tally', 'trace']
  test('harness ' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: [core_dep, cmocka]),
    env: test_env)
endforeach

if have_front
  test('harness kept memory', executable('test_kept_memory', 'test_kept_memory.cpp',
    include_directories: '../..', override_options: ['cpp_std=c++17'],
    dependencies: [nvbench_dep, cmocka]), env: test_env)
endif

if have_cuda and have_cupti
  cubins = []
  foreach name, flags : {'plain': [], 'renamed': ['-DNAME=rescale'], 'longer': ['-DTURNS=2000'],
      'separate': ['-rdc=true'], 'other_callee': ['-rdc=true', '-DFACTOR=5']}
    cubins += custom_target(input: 'modules/hashed.cu', output: name + '.cubin',
      command: [nvcc, '-cubin', '-arch=sm_80', flags, '@INPUT@', '-o', '@OUTPUT@'])
  endforeach
  test('harness kernel code', executable('test_kernel_code', 'test_kernel_code.c', kernel_code_sources,
    c_args: cupti_include_args, dependencies: [core_dep, cuda_dep, cmocka]), args: cubins)
endif
