kernel_trials = files('test_kernels.c', 'trial.c')

# The same trials and kernel sources, with the CPU standing in for the GPU.
if add_languages('cpp', required: false, native: false)
  simulator_includes = [internal_includes, include_directories('simulator')]
  simulated_kernels = static_library('simulated_kernels', 'simulator/kernels.cpp',
    include_directories: simulator_includes, cpp_args: '-Wno-unknown-pragmas',
    override_options: ['cpp_std=c++17', 'optimization=0'], build_by_default: false)
  test('kernels_simulated', executable('test_kernels_simulated', kernel_trials,
      'simulator/grid.cpp', 'simulator/memory.c', '../../algorithms/kernels/tuned.c',
      include_directories: simulator_includes, link_with: simulated_kernels,
      dependencies: [cmocka, libm, dependency('threads')], override_options: 'cpp_std=c++17',
      build_by_default: false),
    env: test_env, timeout: 120)
endif

# No test depends on this program, or Meson 1.0 would compile every kernel on plain `ninja`.
if have_cuda and cmocka.found()
  alias_target('gpu-tests', executable('test_kernels', kernel_trials, link_with: native_kernels,
    include_directories: internal_includes, dependencies: [cmocka, libm, cuda_dep],
    build_by_default: false))
endif
test('kernels_on_gpu', bash, args: files('test_on_gpu.sh'), env: test_env, protocol: 'tap',
  suite: 'gpu', is_parallel: false, priority: -1, timeout: 120)

test('kernel_figures', bash, args: files('test_figures.sh'), env: test_env, protocol: 'tap',
  timeout: 120)

test('tuner', executable('test_tuner', 'test_tuner.c', dependencies: [core_dep, cmocka]),
  env: test_env)
test('tune', bash, args: files('test_tune.sh'), env: test_env, protocol: 'tap', timeout: 120,
  depends: [warpmark, host_benchmarks, shared_module('tunable', 'tunable.c', kwargs: host_module)])

if have_cuda
  test('architectures', bash, args: files('test_architectures.sh'), env: test_env, protocol: 'tap',
    suite: ['slow', 'build'], timeout: 300)
endif
