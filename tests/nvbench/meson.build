test('nvbench sources', bash, args: files('sources.sh'), env: test_env, protocol: 'tap',
  depends: [program, mock_gpu], suite: ['build', 'slow'], timeout: 400, priority: 2)
test('nvbench habits', bash, args: files('habits.sh'), env: test_env, protocol: 'tap',
  depends: [program, mock_gpu, get_variable('nvbench_library', [])], suite: ['build', 'slow'],
  timeout: 200)
