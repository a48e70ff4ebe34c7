# Problem: [its folder, its inputs of type T, the indices that it returns].
problems = {
  'equal': ['equal', 2, 0],
  'minmax_element': ['minmax_element', 1, 2],
}

faulty_modules = []
foreach problem, shape : problems
  faulty_modules += shared_module('host.bench.@0@.faulty.base'.format(problem), 'faulty.c',
    '../../algorithms' / shape[0] / 'problem.c',
    kwargs: host_module + {'c_args': module_c_args + [
      '-DPROBLEM=@0@_problem'.format(problem), '-DINPUTS=@0@'.format(shape[1]),
      '-DINDICES=@0@'.format(shape[2]),
    ]})
endforeach

test('problems', bash, args: files('problems.sh'), env: test_env, protocol: 'tap',
  depends: [warpmark, host_benchmarks, faulty_modules])
test('catalogue', bash, args: files('gpu.sh'), env: test_env, protocol: 'tap', suite: 'gpu',
  is_parallel: false, timeout: 600, depends: [warpmark, backend_modules])
