test('nvbench sources', bash, args: files('sources.sh'), env: test_env, protocol: 'tap',
  depends: [program, mock_gpu], suite: ['build', 'slow'], timeout: 400, priority: 2)
