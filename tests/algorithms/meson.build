# Problem: [its folder, its inputs of type T, the indices that it returns].
problems = {
  'adjacent_difference': ['adjacent_difference', 1, 0],
  'all_of': ['all_of', 1, 0],
  'copy': ['copy', 1, 0],
  'copy_if': ['copy', 1, 0],
  'count_if': ['count_if', 1, 0],
  'equal': ['equal', 2, 0],
  'equal_epsilon': ['equal_epsilon', 2, 0],
  'find_if': ['find_if', 1, 1],
  'max_element': ['max_element', 1, 1],
  'min_element': ['min_element', 1, 1],
  'minmax_element': ['minmax_element', 1, 2],
  'mismatch': ['mismatch', 2, 1],
  'reduce': ['reduce', 1, 0],
  'scan': ['scan', 1, 0],
  'sort': ['sort', 1, 0],
  'weighted_difference': ['adjacent_difference', 1, 0],
}

faulty_modules = []
foreach problem, shape : problems
  faulty_modules += shared_module('faulty_' + problem, 'faulty.c',
    '../../algorithms' / shape[0] / 'problem.c',
    kwargs: host_module + {'c_args': module_c_args + [
      '-DPROBLEM=@0@_problem'.format(problem), '-DINPUTS=@0@'.format(shape[1]),
      '-DINDICES=@0@'.format(shape[2]),
    ]})
endforeach

test('problems', bash, args: files('problems.sh'), env: test_env, protocol: 'tap',
  timeout: 600, depends: [warpmark, host_benchmarks, faulty_modules], priority: 1)
test('catalogue', bash, args: files('gpu.sh'), env: test_env, protocol: 'tap', suite: 'gpu',
  is_parallel: false, priority: -1, timeout: 600, depends: [warpmark, backend_modules])
test('guide', bash, args: files('guide.sh'), env: test_env, protocol: 'tap',
  suite: ['build', 'slow'], timeout: 600, depends: [warpmark, backend_modules])
