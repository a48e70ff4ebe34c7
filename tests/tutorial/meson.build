# On a GPU it times things, so it must not run beside other tests.
test('tutorial', bash, args: files('tutorial.sh'), env: test_env, protocol: 'tap',
  suite: ['build', 'slow'], is_parallel: false, priority: -1, timeout: 300,
  depends: [program, mock_gpu])
