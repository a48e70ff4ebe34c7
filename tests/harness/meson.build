harness_modules = [
  shared_module('faulty_host', 'modules/faulty_host.c', 'modules/problem.c', kwargs: host_module),
]
if have_cuda
  harness_modules += shared_module('faulty_gpu', 'modules/problem.c',
    custom_target(input: 'modules/faulty_gpu.cu', kwargs: nvcc_object), kwargs: cuda_module)
endif

harness_needs = [warpmark, backend_modules, host_benchmarks, harness_modules]
test('harness gpu', bash, args: files('gpu.sh'), env: test_env, protocol: 'tap', suite: 'gpu',
  depends: harness_needs, is_parallel: false, timeout: 120)
