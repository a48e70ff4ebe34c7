test('same code', bash, args: files('sameness.sh'), env: test_env, protocol: 'tap',
  depends: warpmark, suite: ['build', 'slow'], timeout: 400, priority: 2)
